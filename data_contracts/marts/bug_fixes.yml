name: bug_fixes
notes: >-
  One row per file, fix that changed it, and bug.
meta:
  table: bug_fixes
  query: |
    select file, update_seq, issue_key, evidence, (evidence = 'issues') = (issue_key is not null) as is_cited
    from bug_fixes
expectations:
  - type: expect_compound_columns_to_be_unique
    description: A file lists a fix and bug once
    kwargs: {column_list: [file, update_seq, issue_key]}
  - type: expect_column_values_to_be_in_set
    description: A fix names its bug exactly when issues are the evidence
    kwargs: {column: is_cited, value_set: [true]}
    meta: {column: issue_key}
