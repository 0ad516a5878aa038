name: commit_authors
notes: >-
  One row per commit and person who wrote it.
meta:
  table: commit_authors
  query: |
    select source, commit_id, author from commit_authors
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A row appears once
    kwargs: {column_list: [source, commit_id, author]}
