name: history_summary
notes: >-
  One row of totals.
meta:
  table: history_summary
  query: |
    select entities_changed - greatest(commits, entities, authors) as surplus from history_summary
expectations:
  - type: expect_column_values_to_be_between
    description: Each commit, entity and author has a change
    kwargs: {column: surplus, min_value: 0}
