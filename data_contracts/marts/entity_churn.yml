name: entity_churn
notes: >-
  One row per entity.
meta:
  table: entity_churn
  query: |
    select entity, coalesce(least(added, deleted), 0) as lines from entity_churn
expectations:
  - type: expect_column_values_to_be_unique
    description: A row appears once
    kwargs: {column: entity}
  - type: expect_column_values_to_be_between
    description: A count of lines is not negative
    kwargs: {column: lines, min_value: 0}
