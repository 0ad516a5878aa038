name: pair_features
notes: >-
  One row per relevant or suggested pair, with the attributes of the thesis's table 3.2.
meta:
  table: pair_features
  query: |
    select
      first_file, second_file, shared_includes, shared_routines, common_prefix_length,
      first_file in (select path from files) and second_file in (select path from files) as resolves,
      count(*) over () >= (select count(*) from relevant_pairs) as adds_up
    from pair_features
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A pair appears once
    kwargs: {column_list: [first_file, second_file]}
  - type: expect_column_values_to_be_between
    description: A count of includes is not negative
    kwargs: {column: shared_includes, min_value: 0}
  - type: expect_column_values_to_be_between
    description: A count of routines is not negative
    kwargs: {column: shared_routines, min_value: 0}
  - type: expect_column_values_to_be_between
    description: A length is not negative
    kwargs: {column: common_prefix_length, min_value: 0}
  - type: expect_column_values_to_be_in_set
    description: Both files exist at the head
    kwargs: {column: resolves, value_set: [true]}
    meta: {column: first_file}
  - type: expect_column_values_to_be_in_set
    description: There are at least as many rows as relevant pairs
    kwargs: {column: adds_up, value_set: [true]}
    meta: {column: first_file}
