name: main_dev
notes: >-
  One row per entity.
meta:
  table: main_dev
  query: |
    select entity, coalesce(ownership, 0) as ownership from main_dev
expectations:
  - type: expect_column_values_to_be_unique
    description: A row appears once
    kwargs: {column: entity}
  - type: expect_column_values_to_be_between
    description: A share lies between 0 and 1
    kwargs: {column: ownership, min_value: 0, max_value: 1}
