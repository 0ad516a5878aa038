name: owners
notes: >-
  One row per file, with who knows it.
meta:
  table: owners
  query: |
    select entity, main_author, bus_factor, left_share from owners
expectations:
  - type: expect_column_values_to_be_unique
    description: A row appears once
    kwargs: {column: entity}
  - type: expect_column_values_to_not_be_null
    description: Every file has a main author
    kwargs: {column: main_author}
  - type: expect_column_values_to_be_between
    description: It takes someone to write a file
    kwargs: {column: bus_factor, min_value: 1}
  - type: expect_column_values_to_be_between
    description: A share lies between 0 and 1
    kwargs: {column: left_share, min_value: 0, max_value: 1}
