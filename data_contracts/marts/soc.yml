name: soc
notes: >-
  One row per file, as code-maat counts it.
meta:
  table: soc
  query: |
    select entity, soc from soc
expectations:
  - type: expect_column_values_to_be_unique
    description: A row appears once
    kwargs: {column: entity}
  - type: expect_column_values_to_be_between
    description: A sum is not negative
    kwargs: {column: soc, min_value: 0}
