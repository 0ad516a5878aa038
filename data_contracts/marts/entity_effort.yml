name: entity_effort
notes: >-
  One row per entity and author.
meta:
  table: entity_effort
  query: |
    select entity, author, author_revs / total_revs as share from entity_effort
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A row appears once
    kwargs: {column_list: [entity, author]}
  - type: expect_column_values_to_be_between
    description: A share lies between 0 and 1
    kwargs: {column: share, min_value: 0, max_value: 1}
