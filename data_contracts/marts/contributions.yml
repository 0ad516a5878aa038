name: contributions
notes: >-
  One row per commit, existing file and person.
meta:
  table: contributions
  query: |
    select file, credit from contributions
expectations:
  - type: expect_column_values_to_not_be_null
    description: Every contribution has a file
    kwargs: {column: file}
  - type: expect_column_values_to_be_between
    description: A share lies between 0 and 1
    kwargs: {column: credit, min_value: 0, max_value: 1}
