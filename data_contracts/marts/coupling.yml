name: coupling
notes: >-
  One row per pair of files, as code-maat counts it.
meta:
  table: coupling
  query: |
    select entity, coupled, degree from coupling
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A row appears once
    kwargs: {column_list: [entity, coupled]}
  - type: expect_column_values_to_be_between
    description: A degree is a percentage
    kwargs: {column: degree, min_value: 0, max_value: 100}
