models:
  - name: hotspot_pairs
    description: One row per relevant pair that a bug fix has changed together.
    columns:
      - {name: first_file, description: "The pair's first file.", data_tests: [not_null]}
      - {name: second_file, description: "Its second file.", data_tests: [not_null]}
      - {name: bug_fixes, description: "Its updates that are fixes, within the group size limit."}
      - {name: bugs, description: "The distinct bugs that those cite. Null when messages are the evidence."}
      - {name: updates, description: "All updates of both within the group size limit."}
      - {name: fix_share, description: "`bug_fixes` over `covered_updates`."}
      - {name: last_fixed_at, description: "When the latest fix was made."}
      - {name: covered_updates, description: "The updates that the evidence can judge: for issues, those in an export's period."}
      - {name: evidence, description: "issues, or messages when no update cites a real bug."}

unit_tests:
  - name: hotspot_pairs_need_a_fix_of_both_files
    model: hotspot_pairs
    given:
      - input: ref('int_update_fixes')
        rows:
          - {update_seq: 1, evidence: issues, is_covered: true, is_fix: true}
          - {update_seq: 2, evidence: issues, is_covered: true, is_fix: false}
          - {update_seq: 3, evidence: issues, is_covered: false, is_fix: false}
      - input: ref('int_bug_fixes')
        format: sql
        rows: select 1 as update_seq, 'A-1' as issue_key union all select 1, 'A-2'
      - input: ref('int_scope_pairs')
        format: sql
        rows: |
          select 1 as update_seq, 'a.c' as first_entity, 'b.c' as second_entity
          union all select 2, 'a.c', 'b.c'
          union all select 2, 'a.c', 'c.c'
    expect:
      rows:
        - {first_file: a.c, second_file: b.c, bug_fixes: 1, updates: 2}
