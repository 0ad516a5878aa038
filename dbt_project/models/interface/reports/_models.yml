models:
  - name: py_entities
    description: One row per file at the head that a report counts.
    columns:
      - {name: path, description: "Its path."}
      - {name: role, description: "As in `files`."}
      - {name: entity, description: "What the report calls it: its path, or its group."}
  - name: py_fix_evidence
    description: One row on how the fixes of a report's period are told.
    columns:
      - {name: evidence, description: "issues or messages."}
      - {name: updates, description: "The period's updates."}
      - {name: covered_updates, description: "Those that the evidence can judge."}
      - {name: bug_fixes, description: "Those that are fixes."}
      - {name: first_day, description: "Of the first covered update."}
      - {name: last_day, description: "Of the last."}
  - name: py_routine_versions
    description: One row per pair of versions of a file whose routines a report needs compared.
    columns:
      - {name: file_id, description: "The file."}
      - {name: commit_seq, description: "The commit, from the variable `routines_from` on."}
      - {name: path, description: "The file's path in it."}
      - {name: old_blob_id, description: "The version before; empty for none."}
      - {name: blob_id, description: "The version after; empty for none."}
  - name: py_distant_partners
    description: One row per file and frequent partner of it in another folder.
    columns:
      - {name: blob_id, description: "The file's content."}
      - {name: partner, description: "The partner's path."}
