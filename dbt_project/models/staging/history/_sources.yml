sources:
  - name: core
    schema: raw
    tables:
      - name: settings
        description: The settings of coupdate.toml, by dotted name, with a row for each item of a list.
  - name: history
    schema: raw
    tables:
      - name: repositories
        description: One row per repository, with its source and what its paths start with.
      - name: updates
        description: One row per commit, or per update of an imported log.
      - name: changes
        description: One row per update and path that it added, modified, deleted or renamed to. A merge has only the renames that it made itself, without blobs.
      - name: line_counts
        description: One row per pair of blobs that a commit changed from and to, once something has needed its lines.
      - name: snapshots
        description: The commits whose trees are read, and why (head, training or study).
      - name: trees
        description: One row per snapshot commit and file in its tree.
      - name: excluded_paths
        description: The paths that match `history.exclude`.
      - name: component_paths
        description: The paths that a component of coupdate.toml matches.
      - name: blob_sizes
        description: The lines of the files at the head, in a warehouse that has not parsed them.
      - name: path_mentions
        description: Whether a file's text names the path of a partner in another folder.
      - name: routine_reads
        description: The pairs of versions whose routines a report has had compared.
      - name: routine_edits
        description: One row per such pair and routine that was added, edited or deleted.
      - name: diff_files
        description: One row per recent commit and file, with the size of its edit.
      - name: diff_terms
        description: One row per recent commit, file and identifier in its diff.
      - name: diff_lines
        description: One row per recent commit, file, side (added, removed or context) and distinct line.
