name: hotspot_pairs
notes: >-
  One row per pair of files that a bug fix has changed together.
meta:
  table: hotspot_pairs
  query: |
    select first_file, second_file, bug_fixes, fix_share, evidence
    from hotspot_pairs
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A pair appears once
    kwargs: {column_list: [first_file, second_file]}
  - type: expect_column_values_to_be_between
    description: A hotspot has a fix
    kwargs: {column: bug_fixes, min_value: 1}
  - type: expect_column_values_to_be_between
    description: A share lies between 0 and 1
    kwargs: {column: fix_share, min_value: 0, max_value: 1}
  - type: expect_column_values_to_be_in_set
    description: The evidence is named
    kwargs: {column: evidence, value_set: [issues, messages]}
