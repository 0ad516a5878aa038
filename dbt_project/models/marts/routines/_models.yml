models:
  - name: routine_changes
    description: >
      One row per update and routine at the head that it changed, through moves and renames. A change of a file that
      touched no routine has a row with an empty name. It holds only the updates that a report on routines has read.
    data_tests:
      - has_grain: {arguments: {columns: [update_seq, file, routine]}}
    columns:
      - {name: file, description: "The routine's file at the head."}
      - {name: routine, description: "Its name there, after those of the types and routines around it."}
      - {name: kind, description: "routine, type, or file for the empty name."}
      - {name: line, description: "Its first line at the head."}
      - {name: lines, description: "Its length there."}
      - {name: known_as, description: "Its name in the update."}
      - {name: update_id, description: "The update's commit."}
      - {name: updated_at, description: "When that was written."}
      - {name: subject, description: "The first line of its message."}
      - {name: group_size, description: "The files that the update changed."}
      - {name: routines, description: "The routines that it changed."}
      - {name: is_work, description: "False for noise, such as a reformatting."}
      - {name: entity, description: "The file, or its group in a report."}
      - {name: source, description: "The update's repository."}
      - {name: update_seq, description: "Its place in history."}
  - name: routine_coupling
    description: >
      One row per pair of `routine_changes` that changed together in ordinary work, within the group size limit and in
      an update of at most 30 routines.
    data_tests:
      - has_grain: {arguments: {columns: [first_file, first_routine, second_file, second_routine]}}
    columns:
      - {name: first_file, description: "The file that sorts first."}
      - {name: first_routine, description: "The routine in it; empty for changes outside any."}
      - {name: second_file, description: "The other file, or the same."}
      - {name: second_routine, description: "The routine in that."}
      - {name: updates, description: "The updates that changed both."}
      - {name: degree, description: "`updates` over the mean of `first_updates` and `second_updates`."}
      - {name: first_updates, description: "Such updates of the first routine."}
      - {name: second_updates, description: "Such updates of the second."}
      - {name: first_line, description: "Where the first starts at the head."}
      - {name: second_line, description: "Where the second does."}
      - {name: last_update_id, description: "The latest update that changed both."}
      - {name: last_subject, description: "The first line of its message."}
      - {name: first_entity, description: "The first file, or its group in a report."}
      - {name: second_entity, description: "The same for the second."}
  - name: routine_hotspots
    description: One row per routine of `routine_changes` that a bug fix has changed.
    data_tests:
      - has_grain: {arguments: {columns: [file, routine]}}
    columns:
      - {name: file, description: "Its file at the head."}
      - {name: routine, description: "Its name there."}
      - {name: line, description: "Its first line."}
      - {name: lines, description: "Its length."}
      - {name: entity, description: "The file, or its group in a report."}
      - {name: bug_fixes, description: "Its updates that are fixes, within the group size limit."}
      - {name: bugs, description: "The distinct bugs that those cite. Null when messages are the evidence."}
      - {name: updates, description: "All its updates that have been read."}
      - {name: fix_share, description: "`bug_fixes` over `covered_updates`."}
      - {name: last_fixed_at, description: "When the latest fix was made."}
      - {name: covered_updates, description: "The updates that the evidence can judge: for issues, those in an export's period."}
      - {name: evidence, description: "issues, or messages when no update cites a real bug."}

unit_tests:
  - name: routine_changes_count_once_in_an_update_of_several_commits
    model: routine_changes
    given:
      - input: ref('int_routine_events')
        rows:
          - {commit_seq: 1, file_id: 1, routine: run, known_as: go}
          - {commit_seq: 2, file_id: 1, routine: run, known_as: run}
          - {commit_seq: 2, known_as: deleted}
      - input: ref('int_routine_edits')
        rows: [{commit_seq: 1, file_id: 2}]
      - input: ref('int_update_commits')
        rows: [{commit_seq: 1, update_seq: 2}, {commit_seq: 2, update_seq: 2}]
      - input: ref('int_updates')
        rows: [{update_seq: 2}]
      - input: ref('int_scope_files')
        rows: [{file_id: 1, path: a.c, is_deleted: false}, {file_id: 2, path: b.md, is_deleted: false}]
    expect:
      rows: [{file: a.c, known_as: run}, {file: b.md, known_as: null}]
  - name: routine_coupling_leaves_out_sweeping_updates_and_inner_routines
    model: routine_coupling
    given:
      - input: source('core', 'settings')
        rows: [{name: history.group_size_limit, value: "20"}]
      - input: ref('routine_changes')
        format: csv
        rows: |
          update_seq,file,routine,kind,is_work,group_size,routines
          1,a.py,run,routine,true,2,2
          1,b.py,stop,routine,true,2,2
          2,a.py,run,routine,true,1,2
          2,a.py,run.inner,routine,true,1,2
          3,a.py,run,routine,true,1,1
          4,a.py,run,routine,true,2,31
          4,b.py,stop,routine,true,2,31
    expect:
      rows: [{first_routine: run, second_routine: stop, updates: 1, degree: 0.5}]
  - name: routine_hotspots_are_routines_and_not_types
    model: routine_hotspots
    given:
      - input: ref('int_update_fixes')
        rows:
          - {update_seq: 1, evidence: issues, is_covered: true, is_fix: true}
          - {update_seq: 2, evidence: issues, is_covered: true, is_fix: false}
          - {update_seq: 3, evidence: issues, is_covered: false, is_fix: false}
      - input: ref('int_bug_fixes')
        format: sql
        rows: select 1 as update_seq, 'A-1' as issue_key union all select 1, 'A-2'
      - input: ref('routine_changes')
        rows:
          - {update_seq: 1, file: a.c, routine: run, kind: routine}
          - {update_seq: 2, file: a.c, routine: run, kind: routine}
          - {update_seq: 1, file: a.c, routine: State, kind: type}
    expect:
      rows: [{routine: run, bug_fixes: 1, fix_share: 0.5}]
