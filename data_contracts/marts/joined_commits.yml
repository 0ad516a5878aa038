name: joined_commits
notes: >-
  One row per commit that is one update with commits of other repositories.
meta:
  table: joined_commits
  query: |
    select repository, commit_id, count(distinct repository) over (partition by update_seq) as repositories
    from joined_commits
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A commit is in one update
    kwargs: {column_list: [repository, commit_id]}
  - type: expect_column_values_to_be_between
    description: An update spans at least two repositories
    kwargs: {column: repositories, min_value: 2}
