name: routine_coupling
notes: >-
  One row per pair of routines that changed together.
meta:
  table: routine_coupling
  query: |
    select first_file, first_routine, second_file, second_routine, updates, degree
    from routine_coupling
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A pair appears once
    kwargs: {column_list: [first_file, first_routine, second_file, second_routine]}
  - type: expect_column_values_to_be_between
    description: The two changed together at least once
    kwargs: {column: updates, min_value: 1}
  - type: expect_column_values_to_be_between
    description: A share lies between 0 and 1
    kwargs: {column: degree, min_value: 0, max_value: 1}
