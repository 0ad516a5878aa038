name: entity_ownership
notes: >-
  One row per entity and author.
meta:
  table: entity_ownership
  query: |
    select entity, author, coalesce(least(added, deleted), 0) as lines from entity_ownership
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A row appears once
    kwargs: {column_list: [entity, author]}
  - type: expect_column_values_to_be_between
    description: A count of lines is not negative
    kwargs: {column: lines, min_value: 0}
