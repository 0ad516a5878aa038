name: hotspots
notes: >-
  One row per file that a bug fix has changed.
meta:
  table: hotspots
  query: |
    select file, bug_fixes, fix_share, evidence, file in (select path from files) as is_present
    from hotspots
expectations:
  - type: expect_column_values_to_be_unique
    description: A file appears once
    kwargs: {column: file}
  - type: expect_column_values_to_be_between
    description: A hotspot has a fix
    kwargs: {column: bug_fixes, min_value: 1}
  - type: expect_column_values_to_be_between
    description: A share lies between 0 and 1
    kwargs: {column: fix_share, min_value: 0, max_value: 1}
  - type: expect_column_values_to_be_in_set
    description: The evidence is named
    kwargs: {column: evidence, value_set: [issues, messages]}
  - type: expect_column_values_to_be_in_set
    description: Its file exists at the head
    kwargs: {column: is_present, value_set: [true]}
    meta: {column: file}
