models:
  - name: py_unread_diagrams
    description: One row per file at the head that may hold a diagram, and was not read in full.
    columns:
      - {name: path, description: The file.}
      - {name: error, description: "Why, or null for a picture whose text was not read."}
      - {name: is_partly_read, description: Whether the rest of it was read.}

  - name: py_pictured_names
    description: One row per name in a diagram that is not plain text, so that a question cannot search it.
    columns:
      - {name: diagram, description: The diagram's path.}
      - {name: blob_id, description: The content that the names were read from.}
      - {name: box, description: As in diagram_names.}
      - {name: position, description: As in diagram_names.}
      - {name: kind, description: As in diagram_names.}
      - {name: name, description: As in diagram_names.}
