name: entity_messages
notes: >-
  One row per entity and message of a commit that changed it.
meta:
  table: entity_messages
  query: |
    select entity, md5(message) as message, revs from entity_messages
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A row appears once
    kwargs: {column_list: [entity, message]}
  - type: expect_column_values_to_be_between
    description: A message has a change
    kwargs: {column: revs, min_value: 1}
