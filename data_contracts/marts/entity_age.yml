name: entity_age
notes: >-
  One row per entity.
meta:
  table: entity_age
  query: |
    select entity, age_months from entity_age
expectations:
  - type: expect_column_values_to_be_unique
    description: A row appears once
    kwargs: {column: entity}
  - type: expect_column_values_to_be_between
    description: An age is not negative
    kwargs: {column: age_months, min_value: 0}
