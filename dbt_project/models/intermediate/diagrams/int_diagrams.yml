models:
  - name: int_diagrams
    description: One row per file at the head with a static UML diagram, and when that was edited.
    columns:
      - {name: diagram_id, description: "Its file_id."}
      - {name: diagram, description: "Its path."}
      - {name: blob_id, description: "Its content."}
      - {name: kind, description: "Class or component."}
      - {name: format, description: "As in stale_diagrams."}
      - {name: is_partly_read, description: "Whether it may show names that were not read."}
      - {name: folder, description: "Its folder."}
      - name: drawn_seq
        description: >
          The last update that changed the diagram, or 0 if it is older than the history that counts.
      - {name: drawn_at, description: "When that update was made."}
      - {name: first_commit_seq, description: "The commit that brought the diagram."}
      - {name: last_commit_seq, description: "The last commit that changed it."}
