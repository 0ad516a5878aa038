name: knowledge
notes: >-
  One row per file and person who wrote some of it.
meta:
  table: knowledge
  query: |
    select entity, author, round(sum(share) over (partition by entity), 6) as whole from knowledge
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A row appears once
    kwargs: {column_list: [entity, author]}
  - type: expect_column_values_to_be_in_set
    description: A file's shares add up to 1
    kwargs: {column: whole, value_set: [1]}
