name: trends
notes: >-
  One row per file or pair, and quarter.
meta:
  table: trends
  query: |
    select entity, partner, quarter, fix_share, shared_updates <= updates as adds_up
    from trends
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A file or pair has a quarter once
    kwargs: {column_list: [entity, partner, quarter]}
  - type: expect_column_values_to_match_regex
    description: A quarter is written as 2024-Q1
    kwargs: {column: quarter, regex: '^\d+-Q[1-4]$'}
  - type: expect_column_values_to_be_between
    description: A share lies between 0 and 1
    kwargs: {column: fix_share, min_value: 0, max_value: 1}
  - type: expect_column_values_to_be_in_set
    description: The shared updates are among the updates
    kwargs: {column: adds_up, value_set: [true]}
    meta: {column: entity}
