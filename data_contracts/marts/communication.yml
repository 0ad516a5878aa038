name: communication
notes: >-
  One row per two authors who changed the same entity.
meta:
  table: communication
  query: |
    -- The table is quadratic, so one author's rows stand for it.
    select author, peer, strength from communication where author = (select max_by(author, commits) from authors)
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A row appears once
    kwargs: {column_list: [author, peer]}
  - type: expect_column_values_to_be_between
    description: A strength is a percentage
    kwargs: {column: strength, min_value: 0, max_value: 100}
