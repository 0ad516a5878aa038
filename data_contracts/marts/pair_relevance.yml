name: pair_relevance
notes: >-
  One row per file and top suggestion for it.
meta:
  table: pair_relevance
  query: |
    select
      file, partner, probability,
      file <> partner as two_files,
      file in (select path from files) and partner in (select path from files) as resolves
    from pair_relevance
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A partner is suggested once for a file
    kwargs: {column_list: [file, partner]}
  - type: expect_column_values_to_be_in_set
    description: No file is suggested for itself
    kwargs: {column: two_files, value_set: [true]}
    meta: {column: partner}
  - type: expect_column_values_to_not_be_null
    description: Every suggestion has a probability
    kwargs: {column: probability}
  - type: expect_column_values_to_be_between
    description: A probability lies between 0 and 1
    kwargs: {column: probability, min_value: 0, max_value: 1}
  - type: expect_column_values_to_be_in_set
    description: Both files exist at the head
    kwargs: {column: resolves, value_set: [true]}
    meta: {column: partner}
