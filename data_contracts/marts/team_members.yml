name: team_members
notes: >-
  One row per author's name and address that a team lists.
meta:
  table: team_members
  query: |
    select author, email, team
    from team_members
expectations:
  - type: expect_compound_columns_to_be_unique
    description: An author is in one team
    kwargs: {column_list: [author, email]}
  - type: expect_column_values_to_not_be_null
    description: Every member has a team
    kwargs: {column: team}
