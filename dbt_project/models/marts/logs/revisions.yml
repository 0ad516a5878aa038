models:
  - name: revisions
    description: One row per existing file that an update changed, under code-maat's names.
    columns:
      - name: entity
        description: The file's current path.
        data_tests: [unique, not_null]
      - name: n_revs
        description: The updates that changed it, under any of its paths.
