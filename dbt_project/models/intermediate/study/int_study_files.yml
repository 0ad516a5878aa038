models:
  - name: int_study_files
    description: >
      One row per studied file at the requested snapshot: those of the requested types, or else the parsed source that
      is neither generated nor vendored, or, if nothing was parsed, all.
    config: { tags: [study] }
    columns:
      - { name: as_of, description: The snapshot. }
      - { name: file_id, description: The file., data_tests: [unique, not_null] }
      - { name: path, description: Its path then. }
      - { name: folder, description: Its folder. }
      - { name: stem, description: Its name without the extension. }
      - { name: role, description: "Source, test and so on." }
      - { name: blob_key, description: "Its parsed content, if any." }
      - { name: can_be_first, description: Whether its type lets it be the first file of a pair. }
