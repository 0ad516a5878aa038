models:
  - name: int_shared_keys
    description: >
      One row per commit of one of several repositories and issue that it cites, under a key that means the same in
      all of them: `ABC-12`, or a number with its repository's or tracker's name, as in `api#12`. It needs no export.

  - name: int_joint_commits
    description: "One row per commit that is one update with commits of other repositories. Empty for one repository."
    columns:
      - { name: commit_seq, description: "The commit.", data_tests: [not_null, unique] }
      - { name: joint_seq, description: "The same for all commits of the update.", data_tests: [not_null] }
      - { name: issue_key, description: "The issue that joins it, or null if its author and time do." }
