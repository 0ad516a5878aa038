models:
  - name: int_blob_changes
    description: One row per commit from the variable `routines_from` on, and file of the project's own that it edited.
  - name: int_routine_edits
    description: >
      One row per such change that has been read, and routine that it added, edited or deleted.
      A change of no routine has one row, with a null routine.
  - name: int_routine_moves
    description: One row per move of a routine to another file or type, or change of its name.
  - name: int_routine_events
    description: >
      One row per commit and routine that it wrote or edited, with the file and name that the routine has at the head.
      Those are null if it has been deleted. A move without an edit has no row.

unit_tests:
  - name: a_routine_moves_with_its_name_or_with_its_lines
    model: int_routine_moves
    given:
      - input: ref('int_routine_edits')
        format: sql
        rows: |
          select 1 as commit_seq, 1 as file_id, 'A.run' as routine, 'delete' as event, [1, 2] as line_keys
          union all select 1, 2, 'B.run', 'add', [1, 2]
          union all select 1, 1, 'old', 'delete', [3, 4, 5, 6]
          union all select 1, 1, 'new', 'add', [3, 4, 5, 7]
          union all select 1, 1, 'gone', 'delete', [8, 9, 10]
          union all select 1, 2, 'other', 'add', [8, 11, 12]
          union all select 2, 2, 'later', 'add', [8, 9, 10]
          union all select 2, 1, 'slow', 'delete', [13, 14]
          union all select 3, 2, 'slow', 'add', [13, 14]
    expect:
      rows:
        - {old_routine: A.run, file_id: 2, routine: B.run, is_unchanged: true}
        - {old_routine: old, file_id: 1, routine: new, is_unchanged: false}
        - {old_routine: slow, file_id: 2, routine: slow, is_unchanged: true}
