models:
  - name: hotspot_pairs
    description: One row per relevant pair that a fix of a real bug has changed together.
    columns:
      - name: first_file
        description: The pair's first file.
        data_tests: [not_null]
      - name: second_file
        description: Its second file.
        data_tests: [not_null]
      - name: bug_fixes
        description: The updates of both that cite a real bug.
      - name: bugs
        description: The distinct bugs that those cite.
      - name: updates
        description: All updates of both within the group size limit.
      - name: fix_share
        description: "`bug_fixes` over `updates`."
      - name: last_fixed_at
        description: When the latest fix was made.

unit_tests:
  - name: hotspot_pairs_need_a_fix_of_both_files
    model: hotspot_pairs
    given:
      - input: ref('int_bug_fixes')
        format: sql
        rows: select 1 as update_seq, 'A-1' as issue_key, timestamp '2020-01-01' as updated_at
      - input: ref('relevant_pair_bag')
        rows:
          - {update_seq: 1, first_file: a.c, second_file: b.c}
          - {update_seq: 2, first_file: a.c, second_file: b.c}
          - {update_seq: 3, first_file: a.c, second_file: c.c}
    expect:
      rows:
        - {first_file: a.c, second_file: b.c, bug_fixes: 1, updates: 2}
