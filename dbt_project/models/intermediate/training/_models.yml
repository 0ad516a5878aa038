models:
  - name: int_training_files
    description: "One row per ordinary update of a training window and file that it changed."
    columns:
      - { name: update_seq, description: "The update's place in history." }
      - { name: edited_in, description: "The commit whose diff stands for its edit." }
      - { name: edited_path, description: "Its path in the update." }
      - { name: path, description: "Its path at the snapshot, if it existed." }
      - { name: shuffled_place, description: "Its place in a repeatable shuffle; null for a file that the snapshot lacks." }

  - name: int_training_splits
    description: "One row per training question and file of its update."
    data_tests:
      - has_grain: { arguments: { columns: [question_id, edited_path] } }
    columns:
      - { name: question_id, description: "The question.", data_tests: [not_null] }
      - { name: edited_in, description: "The commit whose diff stands for its edit." }
      - { name: edited_path, description: "Its path in the update.", data_tests: [not_null] }
      - { name: task, description: "What the question gives, as in `coupdate evaluate`." }
      - { name: has_diff, description: "The given files come with their diff." }
      - { name: about, description: "The description, if any." }
      - { name: is_answer, description: "The file is asked for, not given." }

  - name: questions
    description: "One row per training question. Answering puts a temporary table of this name in front of it."
    columns:
      - { name: question_id, description: "The question.", data_tests: [not_null, unique] }
      - { name: as_of, description: "The snapshot: the last update that it holds." }
      - { name: about, description: "The description, if any." }
      - { name: task, description: "What the question gives." }
      - { name: update_seq, description: "The update's place in history." }

  - name: question_files
    description: "One row per question and given file. The counts are null without a diff."
    columns:
      - { name: question_id, description: "The question." }
      - { name: path, description: "From the repository's root." }
      - { name: added_lines, description: "Lines added." }
      - { name: removed_lines, description: "Lines removed." }
      - { name: comment_lines, description: "Of those, comments and blank lines." }
      - { name: hunks, description: "Places edited." }
      - { name: is_deleted, description: "The diff deletes it." }

  - name: question_terms
    description: "One row per question, given file and identifier in its diff."
    columns:
      - { name: question_id, description: "The question." }
      - { name: path, description: "From the repository's root." }
      - { name: term, description: "An identifier, as written." }
      - { name: added, description: "Times in added lines." }
      - { name: removed, description: "Times in removed lines." }
      - { name: context, description: "Times in unchanged lines." }
      - { name: in_heading, description: "It is in a hunk's heading." }
      - { name: is_declared, description: "An added line seems to declare it." }
      - { name: was_declared, description: "A removed line seems to." }
      - { name: is_used, description: "An added line seems to call or refer to it." }

  - name: question_lines
    description: "One row per question, given file and distinct line of its diff."
    columns:
      - { name: question_id, description: "The question." }
      - { name: path, description: "From the repository's root." }
      - { name: line_key, description: "A checksum of the line without its indentation." }
      - { name: side, description: "added, removed or context." }

  - name: question_answers
    description: "One row per training question and file that really changed."
    data_tests:
      - has_grain: { arguments: { columns: [question_id, file_id] } }
    columns:
      - { name: question_id, description: "The question.", data_tests: [not_null] }
      - { name: file_id, description: "A file, through all its renames.", data_tests: [not_null] }
