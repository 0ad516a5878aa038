models:
  - name: int_bug_fixes
    description: One row per update within the group size limit and real bug that it cites.
    columns:
      - name: update_seq
        description: The update.
        data_tests: [not_null]
      - name: issue_key
        description: The bug.

unit_tests:
  - name: bug_fixes_leave_out_other_issues_and_sweeping_updates
    model: int_bug_fixes
    given:
      - input: ref('int_update_issues')
        rows:
          - {update_seq: 1, issue_key: A-1}
          - {update_seq: 1, issue_key: A-2}
          - {update_seq: 2, issue_key: A-1}
      - input: source('issues', 'issue_predictions')
        rows:
          - {issue_key: A-1, is_bug: true}
          - {issue_key: A-2, is_bug: false}
      - input: ref('int_updates')
        rows:
          - {update_seq: 1, group_size: 20}
          - {update_seq: 2, group_size: 21}
      - input: source('core', 'settings')
        rows:
          - {name: history.group_size_limit, value: "20"}
    expect:
      rows:
        - {update_seq: 1, issue_key: A-1}
