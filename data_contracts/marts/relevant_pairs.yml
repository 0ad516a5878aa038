name: relevant_pairs
notes: >-
  One row per pair of files that changed together in a small update.
meta:
  table: relevant_pairs
  query: |
    select
      first_file, second_file, updates,
      first_file in (select path from files) and second_file in (select path from files) as resolves,
      count(*) over (partition by least(first_file, second_file), greatest(first_file, second_file)) = 1 as once,
      first_file <> second_file as two_files
    from relevant_pairs
expectations:
  - type: expect_column_values_to_not_be_null
    description: Every pair has a first file
    kwargs: {column: first_file}
  - type: expect_column_values_to_not_be_null
    description: Every pair has a second file
    kwargs: {column: second_file}
  - type: expect_column_values_to_be_in_set
    description: A pair holds two different files
    kwargs: {column: two_files, value_set: [true]}
    meta: {column: second_file}
  - type: expect_column_values_to_be_in_set
    description: A pair appears once, in either order
    kwargs: {column: once, value_set: [true]}
    meta: {column: first_file}
  - type: expect_column_values_to_be_between
    description: A relevant pair changed together at least once
    kwargs: {column: updates, min_value: 1}
  - type: expect_column_values_to_be_in_set
    description: Both files exist at the head
    kwargs: {column: resolves, value_set: [true]}
    meta: {column: first_file}
