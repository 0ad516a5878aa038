name: fragmentation
notes: >-
  One row per entity.
meta:
  table: fragmentation
  query: |
    select entity, fractal_value from fragmentation
expectations:
  - type: expect_column_values_to_be_unique
    description: A row appears once
    kwargs: {column: entity}
  - type: expect_column_values_to_be_between
    description: A share lies between 0 and 1
    kwargs: {column: fractal_value, min_value: 0, max_value: 1}
