models:
  - name: issues
    description: One row per tracker and issue, as its latest export describes it.
    columns:
      - name: id
        description: The id within the tracker, such as 12 or JCR-12.
        data_tests: [not_null]
      - name: tracker
        description: Whose issue it is.
      - name: issue_key
        description: Unique across trackers, such as `JCR-12` or `jquery#12`.
        data_tests: [unique, not_null]
      - name: title
        description: Never null.
      - name: body
        description: Never null.
      - name: type
        description: The tracker's own word, such as Bug or Story.
      - name: labels
        description: An array; null if no export has labels.
      - name: status
        description: The tracker's own word.
      - name: reporter
        description: Who filed it.
      - name: created
        description: UTC.
      - name: updated
        description: UTC.
      - name: closed
        description: UTC.
      - name: updates
        description: How many commits or log entries cite it.
