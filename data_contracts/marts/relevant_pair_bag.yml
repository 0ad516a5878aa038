name: relevant_pair_bag
notes: >-
  One row per relevant pair and update. The rows are checked by pair.
meta:
  table: relevant_pair_bag
  query: |
    with bag as (
      select first_file, second_file, count(*) as rows_in_bag, count(distinct update_seq) as updates_in_bag,
        bool_and(update_seq in (select update_seq from int_updates)) as resolves
      from relevant_pair_bag
      group by first_file, second_file
    )
    select
      first_file, second_file, rows_in_bag, updates, resolves,
      rows_in_bag is not distinct from updates_in_bag as once,
      rows_in_bag is not distinct from updates as adds_up
    from bag full join relevant_pairs using (first_file, second_file)
expectations:
  - type: expect_column_values_to_be_in_set
    description: A pair appears once for each update
    kwargs: {column: once, value_set: [true]}
    meta: {column: update_id}
  - type: expect_column_values_to_be_in_set
    description: A pair has as many rows as relevant_pairs counts for it
    kwargs: {column: adds_up, value_set: [true]}
    meta: {column: update_id}
  - type: expect_column_values_to_be_in_set
    description: Every row belongs to an update
    kwargs: {column: resolves, value_set: [true]}
    meta: {column: update_id}
