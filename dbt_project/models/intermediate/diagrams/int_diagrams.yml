models:
  - name: int_diagrams
    description: One row per static UML diagram at the head, with the last update that changed the picture.
    columns:
      - {name: diagram_id, description: Its file_id.}
      - {name: diagram, description: Its path.}
      - {name: kind, description: Class or component.}
      - {name: folder, description: Its folder.}
      - {name: drawn_seq, description: "That update, or 0 if it is older than the history that counts."}
      - {name: drawn_at, description: When that update was made.}
