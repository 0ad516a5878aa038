models:
  - name: py_names
    description: "One row per snapshot and identifier. `why_name` and `why_link` of `ranker_features` point here."
    columns:
      - { name: name_id, description: "A name at one snapshot." }
      - { name: as_of, description: "The snapshot: the last update that it holds." }
      - { name: term, description: "The identifier, as written." }
      - { name: files, description: "Files that have it." }
      - { name: definers, description: "Files that define it." }

  - name: py_source_terms
    description: "One row per snapshot, source file and identifier or word that the file had when it was built."
    columns:
      - { name: as_of, description: "The snapshot: the last update that it holds." }
      - { name: path, description: "The file's path in the snapshot." }
      - { name: terms, description: "How many such rows the file has." }
      - { name: term, description: "The identifier or word, as written." }

  - name: py_name_files
    description: "One row per name that few files have, and such a file."
    columns:
      - { name: name_id, description: "A name at one snapshot." }
      - { name: file_id, description: "A file, through all its renames." }
      - { name: defines, description: "Whether the file defines it." }

  - name: py_partners
    description: "One row per snapshot and ordered pair of files that had changed together, or in one author's week."
    columns:
      - { name: as_of, description: "The snapshot: the last update that it holds." }
      - { name: file_id, description: "A file, through all its renames." }
      - { name: partner_id, description: "The other file." }
      - { name: updates, description: "Updates within the size limit that changed both." }
      - { name: last_update_seq, description: "The latest of them." }

  - name: py_file_activity
    description: "One row per snapshot and file that had changed."
    columns:
      - { name: as_of, description: "The snapshot: the last update that it holds." }
      - { name: file_id, description: "A file, through all its renames." }
      - { name: updates, description: "Its updates within the size limit." }

  - name: py_training_questions
    description: "One row per training question."
    columns:
      - { name: question_id, description: "The question." }
      - { name: as_of, description: "The snapshot: the last update that it holds." }
      - { name: update_seq, description: "The update that it was made from." }
      - { name: task, description: "What it gives, as in `coupdate evaluate`." }
      - { name: has_diff, description: "Whether its files come with their diff." }
      - { name: answers, description: "How many files it asks for." }

  - name: py_subsystem_links
    description: "One row per pair of files, not vendored, of which one suggests the other with a probability of 10% or more. Subsystems are the clusters of these links."
    columns:
      - { name: first_file, description: "The path that sorts first." }
      - { name: second_file, description: "The other path." }
      - { name: weight, description: "The geometric mean of the two directions' probabilities. A missing direction counts as 2%, so that a changelog, which all files suggest, does not join everything up." }

  - name: py_indexed_files
    description: "One row per snapshot and file. While a question is answered, the files of the present tree."
    columns:
      - { name: as_of, description: "The last update that the snapshot knows." }
      - { name: file_id, description: "The file, through its renames." }
      - { name: path, description: "Its path." }

  - name: py_touched_lines
    description: "One row per recent update and line that it wrote or edited beside. A line is known by its text."
    columns:
      - { name: file_id, description: "The line's file, through its renames." }
      - { name: update_seq, description: "The update." }
      - { name: line_key, description: "A checksum of the line, without its indentation." }
      - { name: is_written, description: "False if the update only edited within three lines of it." }
