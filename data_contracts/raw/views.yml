name: raw_views
notes: >-
  One row each time that someone looked at a file. Repeats are legal.
meta:
  table: raw.views
  query: |
    select source, viewer, viewed_at, path, year(viewed_at) as viewed_year from raw.views
expectations:
  - type: expect_table_row_count_to_be_between
    description: An export holds at least one view
    kwargs: {min_value: 1}
    meta: {only: import}
  - type: expect_column_values_to_not_be_null
    description: Every view has a viewer
    kwargs: {column: viewer}
  - type: expect_column_value_lengths_to_be_between
    description: No viewer is empty
    kwargs: {column: viewer, min_value: 1}
  - type: expect_column_values_to_not_be_null
    description: Every view has a path
    kwargs: {column: path}
  - type: expect_column_value_lengths_to_be_between
    description: No path is empty
    kwargs: {column: path, min_value: 1}
  - type: expect_column_values_to_not_be_null
    description: Every view has a time
    kwargs: {column: viewed_at}
  - type: expect_column_values_to_be_between
    description: A view is dated between 1970 and 2100
    kwargs: {column: viewed_year, min_value: 1970, max_value: 2100}
    meta: {column: viewed_at}
