name: experiment_results
notes: >-
  One row per experiment, variant, protocol and ratio.
meta:
  table: experiment_results
  query: |
    select experiment, variant, protocol, ratio, precision, recall, false_positive_rate, distance, tree_size
    from experiment_results
expectations:
  - type: expect_column_values_to_not_be_null
    description: Every result names its experiment
    kwargs: {column: experiment}
  - type: expect_compound_columns_to_be_unique
    description: A run has one result
    kwargs: {column_list: [experiment, variant, protocol, ratio]}
  - type: expect_column_values_to_be_between
    description: A precision lies between 0 and 1
    kwargs: {column: precision, min_value: 0, max_value: 1}
  - type: expect_column_values_to_be_between
    description: A recall lies between 0 and 1
    kwargs: {column: recall, min_value: 0, max_value: 1}
  - type: expect_column_values_to_be_between
    description: A false positive rate lies between 0 and 1
    kwargs: {column: false_positive_rate, min_value: 0, max_value: 1}
  - type: expect_column_values_to_be_between
    description: A distance lies between 0 and 1
    kwargs: {column: distance, min_value: 0, max_value: 1}
  - type: expect_column_values_to_be_between
    description: A tree's size is not negative
    kwargs: {column: tree_size, min_value: 0}
