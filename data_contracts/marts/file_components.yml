name: file_components
notes: >-
  One row per file, with its component.
meta:
  table: file_components
  query: |
    select file_id, path
    from file_components
expectations:
  - type: expect_column_values_to_be_unique
    description: A file is in one component
    kwargs: {column: file_id}
  - type: expect_column_values_to_not_be_null
    description: Every file has a path
    kwargs: {column: path}
