name: revisions
notes: >-
  One row per file, as code-maat counts it.
meta:
  table: revisions
  query: |
    select entity, n_revs from revisions
expectations:
  - type: expect_column_values_to_be_unique
    description: A row appears once
    kwargs: {column: entity}
  - type: expect_column_values_to_be_between
    description: A listed file has changed
    kwargs: {column: n_revs, min_value: 1}
