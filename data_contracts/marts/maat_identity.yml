name: maat_identity
notes: >-
  One row per change as code-maat's analyses see it.
meta:
  table: maat_identity
  query: |
    select rev, entity from maat_identity
expectations:
  - type: expect_column_values_to_not_be_null
    description: Every change has a revision
    kwargs: {column: rev}
  - type: expect_column_values_to_not_be_null
    description: Every change has an entity
    kwargs: {column: entity}
