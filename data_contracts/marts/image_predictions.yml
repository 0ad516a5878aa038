name: image_predictions
notes: >-
  One row per image at the head, with the probability that it is a static UML diagram.
meta:
  table: image_predictions
  query: |
    select
      path, is_static_uml, probability,
      path in (select path from files) as resolves
    from image_predictions
expectations:
  - type: expect_column_values_to_not_be_null
    description: Every prediction has a path
    kwargs: {column: path}
  - type: expect_column_values_to_be_unique
    description: An image has one prediction
    kwargs: {column: path}
  - type: expect_column_values_to_be_between
    description: A probability lies between 0 and 1
    kwargs: {column: probability, min_value: 0, max_value: 1}
  - type: expect_column_values_to_be_in_set
    description: Every image exists at the head
    kwargs: {column: resolves, value_set: [true]}
    meta: {column: path}
