name: author_churn
notes: >-
  One row per author.
meta:
  table: author_churn
  query: |
    select author, coalesce(least(added, deleted), 0) as lines from author_churn
expectations:
  - type: expect_column_values_to_be_unique
    description: A row appears once
    kwargs: {column: author}
  - type: expect_column_values_to_be_between
    description: A count of lines is not negative
    kwargs: {column: lines, min_value: 0}
