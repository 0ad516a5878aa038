name: authors
notes: >-
  One row per name that wrote or co-wrote a commit.
meta:
  table: authors
  query: |
    select author, is_bot, commits + co_authored as written from authors
expectations:
  - type: expect_column_values_to_be_unique
    description: A name appears once
    kwargs: {column: author}
  - type: expect_column_values_to_not_be_null
    description: Each is a bot or not
    kwargs: {column: is_bot}
  - type: expect_column_values_to_be_between
    description: Each has written something
    kwargs: {column: written, min_value: 1}
