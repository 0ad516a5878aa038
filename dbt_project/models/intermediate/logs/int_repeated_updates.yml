models:
  - name: int_repeated_updates
    description: >
      One row per update of a log that the repository or a later import holds too. Updates are the same if their
      ids are (hashes at any length from seven digits, and the numbers that git-svn, svn2git, git-p4 and git-tfs
      leave in messages), or if a repository that was converted without ids has the same files at the same time.
    columns:
      - name: source
        description: The import whose copy does not count.
      - name: update_id
        description: The update's id in that import.
