models:
  - name: int_update_issues
    description: One row per update and issue that one of its commits cites.
    columns:
      - name: update_seq
        description: The update.
        data_tests: [not_null]
      - name: issue_key
        description: The issue.
        data_tests: [not_null]
