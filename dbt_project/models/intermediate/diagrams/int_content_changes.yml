models:
  - name: int_content_changes
    description: One row per update and file whose content it changed. Moving a picture does not bring it up to date.
    columns:
      - {name: update_seq, description: The update.}
      - {name: file_id, description: The file.}
      - {name: path, description: The file's path at the time.}
      - {name: event, description: "add, edit, delete, or enter for a move with an edit."}
      - {name: group_size, description: How many files the update changed.}
      - {name: updated_at, description: When the update was made.}
      - {name: noise, description: "Why the update says little (bot, housekeeping or reformat), if so."}

unit_tests:
  - name: a_move_without_an_edit_changes_no_content
    model: int_content_changes
    given:
      - input: ref('int_changes')
        rows: [{update_seq: 1, file_id: 1, path: moved}, {update_seq: 1, file_id: 2, path: edited}]
      - input: ref('int_updates')
        rows: [{update_seq: 1, source: git, update_id: c1}]
      - input: source('history', 'changes')
        rows:
          - {source: git, update_id: c1, path: moved, old_blob_id: a, blob_id: a}
          - {source: git, update_id: c1, path: edited, old_blob_id: a, blob_id: b}
    expect:
      rows: [{file_id: 2}]
