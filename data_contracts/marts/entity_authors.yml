name: entity_authors
notes: >-
  One row per entity.
meta:
  table: entity_authors
  query: |
    select entity, n_authors from entity_authors
expectations:
  - type: expect_column_values_to_be_unique
    description: A row appears once
    kwargs: {column: entity}
  - type: expect_column_values_to_be_between
    description: A changed entity has an author
    kwargs: {column: n_authors, min_value: 1}
