name: issues
notes: >-
  One row per issue, from its latest export.
meta:
  table: issues
  query: |
    select
      issue_key, id, left(title, 80) as title, updates,
      sum(updates) over () = (select count(*) from int_commit_issues) as links_resolve
    from issues
expectations:
  - type: expect_column_values_to_not_be_null
    description: Every issue has a key
    kwargs: {column: issue_key}
  - type: expect_column_values_to_be_unique
    description: A key names one issue
    kwargs: {column: issue_key}
  - type: expect_column_values_to_not_be_null
    description: Every issue has an id
    kwargs: {column: id}
  - type: expect_column_values_to_not_be_null
    description: A title may be empty, but is never missing
    kwargs: {column: title}
  - type: expect_column_values_to_be_in_set
    description: Every link from an update leads to a listed issue
    kwargs: {column: links_resolve, value_set: [true]}
    meta: {column: updates}
