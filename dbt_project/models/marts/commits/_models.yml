models:
  - name: commits
    description: >
      One row per commit, or per update of a log. Merges, second copies of a cherry-pick and what the `[history]`
      settings exclude are left out.
    data_tests:
      - has_grain: { arguments: { columns: [source, commit_id] } }
    columns:
      - { name: source, description: "The repository or the imported log that it came from." }
      - { name: commit_id, description: "A commit id, or a log's own id." }
      - { name: commit_seq, description: "Its place in history.", data_tests: [not_null, unique] }
      - { name: update_seq, description: "Its update, which under `history.group_by_issue` may have several commits." }
      - { name: authored_at, description: "When it was written, in UTC." }
      - { name: landed_at, description: "When it reached the main line, in UTC." }
      - { name: author, description: "The author's name, through `.mailmap`. `commit_authors` has the co-authors too." }
      - { name: email, description: "The author's address, through `.mailmap`; empty in most logs." }
      - { name: subject, description: "The message's first line." }
      - { name: message, description: "The whole message, up to 20,000 characters." }
      - { name: noise, description: "Null for ordinary work; or else bot, housekeeping, reformat, revert or reverted." }

  - name: changes
    description: >
      One row per commit and file that it changed, deleted files included. A repository's lines are null until they
      are counted, which `coupdate sql`, a report or `coupdate build --count-lines` does. Builds then keep them whole.
    data_tests:
      - has_grain: { arguments: { columns: [source, commit_id, path] } }
    columns:
      - { name: source, description: "The repository or the imported log that it came from." }
      - { name: commit_id, description: "A commit id, or a log's own id." }
      - { name: commit_seq, description: "The commit's place in history." }
      - { name: update_seq, description: "The commit's update." }
      - { name: authored_at, description: "When the commit was written, in UTC." }
      - { name: author, description: "The commit's author, through `.mailmap`." }
      - { name: file_id, description: "A file, through all its renames.", data_tests: [not_null] }
      - { name: file, description: "Its path at the head, or the last one that it had. Group by this to follow renames." }
      - { name: is_present, description: "Whether the file exists at the head." }
      - { name: path, description: "Its path after this commit, or the one that the commit deleted." }
      - { name: old_path, description: "For a rename, the path before." }
      - { name: status, description: "A, M, D or R: added, modified, deleted or renamed." }
      - { name: added_lines, description: "As `git log --numstat` counts, and 0 for a binary file. Null if not counted: see the table's comment." }
      - { name: removed_lines, description: "The same for the lines that it removed." }
      - { name: is_binary, description: "Whether git counts no lines in it. Null if not counted." }

  - name: commit_authors
    description: "One row per commit and person who wrote it: its author, and those in its `Co-authored-by` lines."
    data_tests:
      - has_grain: { arguments: { columns: [source, commit_id, author] } }
    columns:
      - { name: source, description: "The repository or the imported log that it came from." }
      - { name: commit_id, description: "A commit id, or a log's own id." }
      - { name: commit_seq, description: "The commit's place in history." }
      - { name: authored_at, description: "When the commit was written, in UTC." }
      - { name: author, description: "The name, through `.mailmap`. A co-author with an author's address has that author's name." }
      - { name: email, description: "The address, through `.mailmap`." }
      - { name: is_co_author, description: "False for the commit's own author." }
      - { name: is_bot, description: "Whether the name or address is that of a bot or a coding assistant." }

  - name: authors
    description: "One row per name that wrote or co-wrote a commit, in any source. `.mailmap` joins one person's names."
    columns:
      - { name: author, description: "The name.", data_tests: [not_null, unique] }
      - { name: email, description: "The latest address." }
      - { name: is_bot, description: "Whether all its commits are by a bot or a coding assistant." }
      - { name: commits, description: "The commits of which it is the author." }
      - { name: co_authored, description: "Those that name it as a co-author." }
      - { name: first_commit_at, description: "The earliest of either kind." }
      - { name: last_commit_at, description: "The latest of either kind." }

unit_tests:
  - name: commits_have_the_noise_of_their_update_and_may_change_nothing
    model: commits
    given:
      - input: ref('int_commit_updates')
        format: sql
        rows: |
          select
              's' as source, update_id, seq as commit_seq, seq as update_seq, cast(null as timestamp) as updated_at,
              cast(null as timestamp) as landed_at, '' as author, '' as email, '' as subject, '' as message
          from (values ('a', 1), ('b', 2)) as given (update_id, seq)
      - input: ref('int_updates')
        rows: [{update_seq: 1, noise: bot}]
    expect:
      rows: [{commit_id: a, noise: bot}, {commit_id: b, noise: null}]

  - name: changes_follow_a_rename_and_are_null_until_counted
    model: changes
    given:
      - input: ref('commits')
        rows: [{source: s, commit_id: a, commit_seq: 1}, {source: s, commit_id: b, commit_seq: 2}]
      - input: source('history', 'changes')
        rows:
          - {source: s, update_id: a, path: old, status: A, blob_id: x}
          - {source: s, update_id: a, path: logged, status: M, added_lines: 4}
          - {source: s, update_id: b, path: new, old_path: old, status: R, old_blob_id: x, blob_id: z}
      - input: ref('int_path_events')
        format: csv
        rows: |
          commit_seq,event_seq,path,event,file_id
          1,2,old,add,1
          1,1,logged,edit,2
          2,3,old,leave,1
          2,4,new,enter,1
      - input: ref('files')
        rows: [{file_id: 1, path: new}]
      - input: source('history', 'line_counts')
        rows: [{old_blob_id: "", blob_id: x, added_lines: 7}]
      - input: source('history', 'excluded_paths')
        rows: []
    expect:
      rows:
        - {commit_id: a, file: new, is_present: true, added_lines: 7}
        - {commit_id: a, file: logged, is_present: false, added_lines: 4}
        - {commit_id: b, file: new, is_present: true, added_lines: null}

  - name: a_co_author_goes_by_the_name_of_their_address_and_counts_once
    model: commit_authors
    overrides:
      macros: {is_bot: "false"}
    given:
      - input: ref('commits')
        rows:
          - {source: s, commit_id: a, commit_seq: 1, author: Ann, email: a@example.org}
          - {source: s, commit_id: b, commit_seq: 2, author: Bo, email: b@example.org}
      - input: source('history', 'updates')
        rows:
          - {source: s, update_id: a, co_authors: "ann <a@example.org>"}
          - {source: s, update_id: b, co_authors: "ann1 <A@example.org>"}
      - input: ref('noise_patterns')
        rows: []
    expect:
      rows:
        - {commit_id: a, author: Ann, is_co_author: false}
        - {commit_id: b, author: Bo, is_co_author: false}
        - {commit_id: b, author: Ann, is_co_author: true}

  - name: one_commit_from_a_bots_address_makes_nobody_a_bot
    model: authors
    given:
      - input: ref('commit_authors')
        rows:
          - {author: Ann, email: old, commit_seq: 1, is_co_author: false, is_bot: true}
          - {author: Ann, email: new, commit_seq: 2, is_co_author: true, is_bot: false}
    expect:
      rows: [{author: Ann, email: new, is_bot: false, commits: 1, co_authored: 1}]
