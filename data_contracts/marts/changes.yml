name: changes
notes: >-
  One row per commit and file that it changed.
meta:
  table: changes
  query: |
    select
      source, commit_id, path, file, coalesce(least(added_lines, removed_lines), 0) as fewest_lines,
      (added_lines is null) = (removed_lines is null) as counted_alike
    from changes
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A commit changes a path once
    kwargs: {column_list: [source, commit_id, path]}
  - type: expect_column_values_to_not_be_null
    description: Every change has a file
    kwargs: {column: file}
  - type: expect_column_values_to_be_between
    description: A count of lines is not negative
    kwargs: {column: fewest_lines, min_value: 0}
  - type: expect_column_values_to_be_in_set
    description: Added and removed lines are counted together
    kwargs: {column: counted_alike, value_set: [true]}
