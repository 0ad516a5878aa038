name: trend_directions
notes: >-
  One row per file or pair, with where it is heading.
meta:
  table: trend_directions
  query: |
    select entity, partner, coupling_trend, fix_trend
    from trend_directions
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A file or pair appears once
    kwargs: {column_list: [entity, partner]}
  - type: expect_column_values_to_be_in_set
    description: Coupling rises, falls or is steady or unclear
    kwargs: {column: coupling_trend, value_set: [rising, falling, steady, unclear]}
  - type: expect_column_values_to_be_in_set
    description: The share of fixes rises, falls or is steady or unclear
    kwargs: {column: fix_trend, value_set: [rising, falling, steady, unclear]}
