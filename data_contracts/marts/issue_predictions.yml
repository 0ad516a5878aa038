name: issue_predictions
notes: >-
  One row per issue, with its predicted type.
meta:
  table: issue_predictions
  query: |
    select
      issue_key, type, bug_probability,
      issue_key in (select issue_key from issues) as resolves
    from issue_predictions
expectations:
  - type: expect_column_values_to_be_unique
    description: An issue has one prediction
    kwargs: {column: issue_key}
  - type: expect_column_values_to_not_be_null
    description: Every prediction has a type
    kwargs: {column: type}
  - type: expect_column_values_to_not_be_null
    description: Every prediction has a probability
    kwargs: {column: bug_probability}
  - type: expect_column_values_to_be_between
    description: A probability lies between 0 and 1
    kwargs: {column: bug_probability, min_value: 0, max_value: 1}
  - type: expect_column_values_to_be_in_set
    description: Every prediction is about a listed issue
    kwargs: {column: resolves, value_set: [true]}
    meta: {column: issue_key}
