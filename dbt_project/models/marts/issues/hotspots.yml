models:
  - name: hotspots
    description: One row per file at the head that a fix of a real bug has touched, under any of its names.
    columns:
      - name: file
        description: Its current path.
        data_tests: [not_null, unique]
      - name: bug_fixes
        description: Its updates that cite a real bug and are within the group size limit.
      - name: bugs
        description: The distinct bugs that those cite.
      - name: updates
        description: All its updates.
      - name: fix_share
        description: "`bug_fixes` over `updates`."
      - name: last_fixed_at
        description: When the latest fix was made.

unit_tests:
  - name: hotspots_count_a_fix_of_two_bugs_once
    model: hotspots
    given:
      - input: ref('int_bug_fixes')
        format: sql
        rows: |
          select 1 as update_seq, 'A-1' as issue_key, timestamp '2020-01-01' as updated_at
          union all select 1, 'A-2', timestamp '2020-01-01'
      - input: ref('int_changes')
        rows:
          - {update_seq: 1, file_id: 1}
          - {update_seq: 2, file_id: 1}
          - {update_seq: 2, file_id: 2}
      - input: ref('files')
        rows:
          - {file_id: 1, path: a.c, updates: 2}
          - {file_id: 2, path: b.c, updates: 1}
    expect:
      rows:
        - {file: a.c, bug_fixes: 1, bugs: 2, fix_share: 0.5}
