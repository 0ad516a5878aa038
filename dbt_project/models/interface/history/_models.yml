models:
  - name: py_commits
    description: "One row per commit that counts: no merges, and none that another source repeats."
    columns:
      - { name: commit_seq, description: "Its place in history, from 1." }
      - { name: source, description: "`git`, or the name of an imported log." }
      - { name: update_id, description: "Its id in that source." }
      - { name: position, description: "Its place in that source." }
      - { name: landed_at, description: "When it reached the main line." }

  - name: py_updates
    description: "One row per update that changed a file."
    columns:
      - { name: update_seq, description: "The update's place in history." }
      - { name: update_id, description: "The id of its last commit." }
      - { name: updated_at, description: "When it was written." }
      - { name: landed_at, description: "When it reached the main line." }
      - { name: author, description: "Who wrote it." }
      - { name: subject, description: "The first line of its message." }
      - { name: group_size, description: "How many files it changed." }
      - { name: is_work, description: "False for what was plainly noise on the day that it landed." }

  - name: py_update_commits
    description: "One row per commit of an update that changed a file."
    columns:
      - { name: update_seq, description: "The update." }
      - { name: source, description: "The commit's repository or log." }
      - { name: update_id, description: "The commit's id." }
      - { name: is_work, description: "As for the update." }

  - name: py_changes
    description: "One row per update and file that it changed."
    columns:
      - { name: update_seq, description: "The update's place in history." }
      - { name: file_id, description: "A file, through all its renames." }
      - { name: path, description: "The file's path in that update." }
      - { name: group_size, description: "How many files the update changed." }

  - name: py_update_issues
    description: "One row per update and issue that it cites."
    columns:
      - { name: update_seq, description: "The update's place in history." }
      - { name: issue_key, description: "The issue." }

  - name: py_snapshots
    description: "One row per point in history at which the files were read."
    columns:
      - { name: as_of, description: "The snapshot: the last update that it holds." }

  - name: py_former_paths
    description: "One row per file of the head and commit that touched it, with the path that it had then."
    columns:
      - { name: former_path, description: "The path in that commit." }
      - { name: commit_seq, description: "The commit's place in history." }
      - { name: path, description: "The file's path now." }

  - name: py_mainline
    description: >
      One row per point at which the whole project had one state: a commit on the first-parent line, or an update of
      a log. A build chooses its snapshots among them, so this model cannot read any.
    columns:
      - name: point_seq
        description: Rises with time.
      - name: update_id
        description: The commit, which may be a merge, or the log's update.
      - name: position
        description: Its position in its source.
      - name: landed_at
        description: When it reached the main line.
      - name: updates
        description: The updates up to and including it, without merges and noise.
      - name: source
        description: Its repository or log.

  - name: py_changeset_sizes
    description: One row, with which an empty `coupling` report is explained.
    config: { tags: [report] }
    columns:
      - { name: smallest, description: "The size of the smallest changeset of several files." }
      - { name: largest, description: "That of the largest." }

  - name: py_path_patterns
    description: "One row per pattern that gives a path its role, for the files that no build has seen."
    columns:
      - { name: role, description: "What such a path is for." }
      - { name: priority, description: "The lowest that matches wins." }
      - { name: pattern, description: "A regular expression for the path in lower case." }
