name: abs_churn
notes: >-
  One row per day with a change.
meta:
  table: abs_churn
  query: |
    select date, coalesce(least(added, deleted), 0) as lines from abs_churn
expectations:
  - type: expect_column_values_to_be_unique
    description: A row appears once
    kwargs: {column: date}
  - type: expect_column_values_to_be_between
    description: A count of lines is not negative
    kwargs: {column: lines, min_value: 0}
