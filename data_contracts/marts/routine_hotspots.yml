name: routine_hotspots
notes: >-
  One row per routine that a bug fix has changed.
meta:
  table: routine_hotspots
  query: |
    select file, routine, bug_fixes, fix_share, evidence
    from routine_hotspots
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A routine appears once
    kwargs: {column_list: [file, routine]}
  - type: expect_column_values_to_be_between
    description: A hotspot has a fix
    kwargs: {column: bug_fixes, min_value: 1}
  - type: expect_column_values_to_be_between
    description: A share lies between 0 and 1
    kwargs: {column: fix_share, min_value: 0, max_value: 1}
  - type: expect_column_values_to_be_in_set
    description: The evidence is named
    kwargs: {column: evidence, value_set: [issues, messages]}
