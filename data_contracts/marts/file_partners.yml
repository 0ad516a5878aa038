name: file_partners
notes: >-
  One row per relevant pair, in each direction.
meta:
  table: file_partners
  query: |
    select
      file, partner, updates, confidence,
      count(*) over () = 2 * (select count(*) from relevant_pairs) as adds_up
    from file_partners
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A file lists a partner once
    kwargs: {column_list: [file, partner]}
  - type: expect_column_values_to_be_between
    description: Partners changed together at least once
    kwargs: {column: updates, min_value: 1}
  - type: expect_column_values_to_not_be_null
    description: Every partner has a confidence
    kwargs: {column: confidence}
  - type: expect_column_values_to_be_between
    description: A confidence lies between 0 and 1
    kwargs: {column: confidence, min_value: 0, max_value: 1}
  - type: expect_column_values_to_be_in_set
    description: There are two rows for each relevant pair
    kwargs: {column: adds_up, value_set: [true]}
    meta: {column: file}
