models:
  - name: hotspots
    description: One row per file at the head that a bug fix has touched, under any of its names.
    columns:
      - {name: file, description: "Its current path.", data_tests: [not_null, unique]}
      - {name: bug_fixes, description: "Its updates that are fixes, within the group size limit."}
      - {name: bugs, description: "The distinct bugs that those cite. Null when messages are the evidence."}
      - {name: updates, description: "All its updates."}
      - {name: fix_share, description: "`bug_fixes` over `covered_updates`."}
      - {name: last_fixed_at, description: "When the latest fix was made."}
      - {name: covered_updates, description: "The updates that the evidence can judge: for issues, those in an export's period."}
      - {name: evidence, description: "issues, or messages when no update cites a real bug."}
      - {name: lines, description: "Its length at the head. Null for a log."}

unit_tests:
  - name: hotspots_count_a_fix_of_two_bugs_once_and_a_share_within_the_export
    model: hotspots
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
        rows:
          - {update_seq: 1, entity: a.c}
          - {update_seq: 2, entity: a.c}
          - {update_seq: 3, entity: a.c}
          - {update_seq: 2, entity: b.c}
      - input: ref('int_scope_files')
        rows: [{file_id: 1, entity: a.c}]
      - input: ref('files')
        rows: [{file_id: 1, blob_id: x}]
      - input: source('parsing', 'blobs')
        rows: [{blob_id: x, lines: 7}]
      - input: source('history', 'blob_sizes')
        rows: [{blob_id: x, lines: 7}]
    expect:
      rows:
        - {file: a.c, bug_fixes: 1, bugs: 2, updates: 3, fix_share: 0.5, lines: 7}
