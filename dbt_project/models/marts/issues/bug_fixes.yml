models:
  - name: bug_fixes
    description: One row per file at the head, fix that changed it, and bug that the fix cites.
    data_tests:
      - has_grain: {arguments: {columns: [file, update_seq, issue_key]}}
    columns:
      - {name: file, description: "The file's current path."}
      - {name: update_id, description: "The fix's commit, or its id in a log."}
      - {name: fixed_at, description: "When it was written."}
      - {name: author, description: "Who wrote it."}
      - {name: subject, description: "The first line of its message."}
      - {name: issue_key, description: "The bug. Null when messages are the evidence."}
      - {name: title, description: "The bug's title."}
      - {name: evidence, description: "issues or messages."}
      - {name: source, description: "The fix's repository or log."}
      - {name: update_seq, description: "Its place in history."}

unit_tests:
  - name: bug_fixes_have_a_row_for_each_bug
    model: bug_fixes
    given:
      - input: ref('int_update_fixes')
        rows:
          - {update_seq: 1, evidence: issues, is_covered: true, is_fix: true}
          - {update_seq: 2, evidence: issues, is_covered: true, is_fix: false}
          - {update_seq: 3, evidence: issues, is_covered: false, is_fix: false}
      - input: ref('int_bug_fixes')
        format: sql
        rows: select 1 as update_seq, 'A-1' as issue_key union all select 1, 'A-2'
      - input: ref('int_scope_changes')
        rows: [{update_seq: 1, entity: a.c}, {update_seq: 2, entity: a.c}]
      - input: ref('int_updates')
        rows: [{update_seq: 1, update_id: u1}, {update_seq: 2, update_id: u2}]
      - input: ref('stg_issues')
        rows: [{issue_key: A-1, title: Crash}, {issue_key: A-2, title: Hang}]
    expect:
      rows: [{file: a.c, update_id: u1, title: Crash}, {file: a.c, update_id: u1, title: Hang}]
