name: files
notes: >-
  One row per file at the head.
meta:
  table: files
  needs_history: true
  query: |
    select path, file_id, updates from files
expectations:
  - type: expect_table_row_count_to_be_between
    description: The project has at least one file
    kwargs: {min_value: 1}
  - type: expect_column_values_to_not_be_null
    description: Every file has a path
    kwargs: {column: path}
  - type: expect_column_values_to_be_unique
    description: A path names one file
    kwargs: {column: path}
  - type: expect_column_values_to_not_be_null
    description: Every file has an id
    kwargs: {column: file_id}
  - type: expect_column_values_to_be_unique
    description: An id names one file
    kwargs: {column: file_id}
  - type: expect_column_values_to_be_between
    description: A count of updates is not negative
    kwargs: {column: updates, min_value: 0}
