name: not_relevant_pairs
notes: >-
  Pairs that never changed together. The view is quadratic, so it is checked from the side of relevant_pairs:
  every relevant pair must share an update, which bars it from the view, and the view itself is read for as many
  of the busiest files as give half a million pairs.
meta:
  table: not_relevant_pairs
  query: |
    -- A constant, unlike a subquery, reaches the view's inputs before they are paired.
    set variable probed = (
      select coalesce(list(first_file), []) from (
        select first_file from relevant_pairs group by first_file
        qualify row_number() over (order by count(*) desc, first_file) <= 1 + 500000 // (select count(*) from files)
      )
    );
    with probed as (
      select first_file, second_file from not_relevant_pairs where list_contains(getvariable('probed'), first_file)
    ),
    histories as (
      select file_id, list(update_seq) as update_seqs from int_changes group by file_id
    )
    select
      pairs.first_file, pairs.second_file,
      not exists (
        from probed
        where least(probed.first_file, probed.second_file) = least(pairs.first_file, pairs.second_file)
          and greatest(probed.first_file, probed.second_file) = greatest(pairs.first_file, pairs.second_file)
      ) as disjoint,
      coalesce(list_has_any(one.update_seqs, other.update_seqs), false) as share_an_update
    from relevant_pairs as pairs
    left join histories as one on pairs.first_file_id = one.file_id
    left join histories as other on pairs.second_file_id = other.file_id
expectations:
  - type: expect_column_values_to_be_in_set
    description: No pair is both relevant and not relevant
    kwargs: {column: disjoint, value_set: [true]}
    meta: {column: first_file}
  - type: expect_column_values_to_be_in_set
    description: The files of a relevant pair share an update
    kwargs: {column: share_an_update, value_set: [true]}
    meta: {column: first_file}
