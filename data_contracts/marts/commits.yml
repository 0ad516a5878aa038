name: commits
notes: >-
  One row per commit, or per update of a log.
meta:
  table: commits
  query: |
    select source, commit_id, authored_at, author from commits
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A commit appears once
    kwargs: {column_list: [source, commit_id]}
  - type: expect_column_values_to_not_be_null
    description: Every commit has a time
    kwargs: {column: authored_at}
  - type: expect_column_values_to_not_be_null
    description: An unknown author is empty, not null
    kwargs: {column: author}
