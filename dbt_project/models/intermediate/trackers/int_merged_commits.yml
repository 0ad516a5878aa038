models:
  - name: int_merged_commits
    description: >
      One row per merge and commit that it brings, through nested merges too. A commit that was on the mainline
      already is brought by no later merge. Merges of over 100 commits are left out. Empty for one repository without issues.
    columns:
      - name: source
        description: The repository.
      - name: merge_id
        description: The merge's hash.
        data_tests: [not_null]
      - name: update_id
        description: The commit's hash.
        data_tests: [not_null]
