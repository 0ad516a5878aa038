models:
  - name: int_path_events
    description: "One row per commit and path that a file was added at, edited at, deleted from, or renamed from or to. This is where a file gets its identity."
    columns:
      - { name: commit_seq, description: "The commit's place in history." }
      - { name: path, description: "From the repository's root." }
      - { name: event_seq, description: "The order of all events. Within a commit, files leave their paths first." }
      - { name: event, description: "add, edit, delete, leave or enter; stay for the source of a copy that later takes its place; move for the new path of a file that a merge after this commit renamed." }
      - { name: file_id, description: "A file, through all its renames." }

  - name: int_commit_updates
    description: "The rows of `int_commits` that count, each with its `update_seq`."

  - name: int_counted_commits
    description: "The rows of `int_commits` that count: in the period, not excluded, and not the start of a shallow clone."

  - name: int_update_commits
    description: "One row per commit that counts, and the update that it belongs to."
    columns:
      - { name: commit_seq, description: "The commit's place in history.", data_tests: [not_null, unique] }
      - { name: update_seq, description: "The commit_seq of the last commit of its update, which most often is its own." }

  - name: int_changes
    description: "One row per update and file that it changed, excluded paths aside."
    data_tests:
      - has_grain: { arguments: { columns: [update_seq, file_id] } }
    columns:
      - { name: update_seq, description: "The update's place in history.", data_tests: [not_null] }
      - { name: file_id, description: "A file, through all its renames.", data_tests: [not_null] }
      - { name: path, description: "Its path after the update." }
      - { name: event, description: "add, edit, delete or enter (renamed to)." }
      - { name: last_commit_seq, description: "The update's last commit that changed it." }
      - { name: group_size, description: "How many files the update changed." }

  - name: int_updates
    description: "One row per update that changed a file."
    columns:
      - { name: update_seq, description: "The update's place in history.", data_tests: [not_null, unique] }
      - { name: update_id, description: "A commit id, or a log's own id." }
      - { name: first_commit_seq, description: "Its first commit, when it has several." }
      - { name: updated_at, description: "When it was written, in UTC." }
      - { name: author, description: "Of its last commit." }
      - { name: subject, description: "The first line of the message." }
      - { name: group_size, description: "How many files the update changed." }
      - { name: noise, description: "bot, housekeeping, reformat, revert or reverted; null for ordinary work." }
      - { name: is_work, description: "It was no noise when it landed, though it may have been reverted since." }
      - { name: work_seq, description: "How many updates up to this one are work. Ages are differences of it." }
      - { name: reverted_seq, description: "The update that reverted it, if any." }

  - name: int_reverts
    description: "One row per update and earlier update that it undoes, by its message or by its content."
    data_tests:
      - has_grain: { arguments: { columns: [update_seq, undone_seq] } }
    columns:
      - { name: update_seq, description: "The revert.", data_tests: [not_null] }
      - { name: undone_seq, description: "The update that it undoes.", data_tests: [not_null] }
      - { name: restores, description: "It undoes a revert, and so brings a change back." }
      - { name: undone_files, description: "How many of its files the undone updates had changed." }

  - name: int_snapshots
    description: "One row per point in history at which the files are known."
    columns:
      - { name: as_of, description: "The snapshot: the last update that it holds.", data_tests: [not_null, unique] }
      - { name: commit_id, description: "The commit, which can be a merge." }
      - { name: purpose, description: "head, study or training. Training snapshots stay only until the next build that does not train." }
      - { name: is_head, description: "It is the latest." }
      - { name: trains_until, description: "The updates after as_of, up to this one, are training questions." }

  - name: int_snapshot_files
    description: "One row per snapshot and file that existed then."
    data_tests:
      - has_grain: { arguments: { columns: [as_of, file_id] } }
    columns:
      - { name: as_of, description: "The snapshot: the last update that it holds.", data_tests: [not_null] }
      - { name: file_id, description: "A file, through all its renames.", data_tests: [not_null] }
      - { name: path, description: "From the repository's root." }
      - { name: folder, description: "The path without the name; empty at the root." }
      - { name: name, description: "The last part of the path." }
      - { name: stem, description: "The name without its extension." }
      - { name: extension, description: "In lower case, without the dot." }
      - { name: role, description: "source, header, test, doc, changelog, build, generated or vendored." }
      - { name: blob_id, description: "git's id of the content; null for a log." }

  - name: int_pairable_files
    description: "One row per file at the head that `history.extensions` allows in a pair."
    columns:
      - { name: file_id, description: "A file, through all its renames.", data_tests: [not_null, unique] }
      - { name: path, description: "From the repository's root." }
      - { name: can_be_first, description: "`history.first_extensions` allows it." }

unit_tests:
  - name: a_rename_keeps_the_file_and_a_reused_path_does_not
    model: int_path_events
    given:
      - input: ref('stg_updates')
        format: csv
        rows: |
          source,update_id,position,is_merge
          git,u3,3,false
          git,merge,4,true
      - input: ref('int_commits')
        format: csv
        rows: |
          commit_seq,source,update_id
          1,git,u1
          2,git,u2
          3,git,u3
      - input: source('history', 'changes')
        format: csv
        rows: |
          source,update_id,path,old_path,status
          git,u1,a,,A
          git,u2,b,a,R
          git,u3,a,,A
          git,merge,c,b,R
    expect:
      format: csv
      rows: |
        commit_seq,path,event,file_id
        1,a,add,1
        2,a,leave,1
        2,b,enter,1
        3,a,add,3
        3,b,leave,1
        3,c,move,1
