name: routine_changes
notes: >-
  One row per update and routine that it changed.
meta:
  table: routine_changes
  query: |
    select update_seq, file, routine, kind, file in (select path from files) as is_present
    from routine_changes
expectations:
  - type: expect_compound_columns_to_be_unique
    description: An update changes a routine once
    kwargs: {column_list: [update_seq, file, routine]}
  - type: expect_column_values_to_be_in_set
    description: A row is about a routine, a type or the rest of a file
    kwargs: {column: kind, value_set: [routine, type, file]}
  - type: expect_column_values_to_be_in_set
    description: Its file exists at the head
    kwargs: {column: is_present, value_set: [true]}
    meta: {column: file}
