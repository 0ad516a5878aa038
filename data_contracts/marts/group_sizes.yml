name: group_sizes
notes: >-
  One row per number of files that an update changed.
meta:
  table: group_sizes
  query: |
    select
      group_size, updates, share,
      sum(updates) over () = (select count(*) from int_updates) as adds_up
    from group_sizes
expectations:
  - type: expect_column_values_to_not_be_null
    description: Every row has a size
    kwargs: {column: group_size}
  - type: expect_column_values_to_be_unique
    description: A size appears once
    kwargs: {column: group_size}
  - type: expect_column_values_to_be_between
    description: An update changes at least one file
    kwargs: {column: group_size, min_value: 1}
  - type: expect_column_values_to_be_between
    description: A listed size occurs
    kwargs: {column: updates, min_value: 1}
  - type: expect_column_values_to_be_between
    description: A share lies between 0 and 1
    kwargs: {column: share, min_value: 0, max_value: 1}
  - type: expect_column_values_to_be_in_set
    description: The sizes account for every update
    kwargs: {column: adds_up, value_set: [true]}
    meta: {column: updates}
