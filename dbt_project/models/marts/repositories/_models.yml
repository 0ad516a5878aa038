models:
  - name: joined_commits
    description: "One row per commit that counts as one update with commits of other repositories."
    data_tests:
      - has_grain: { arguments: { columns: [repository, commit_id] } }
    columns:
      - { name: update_seq, description: "The update.", data_tests: [not_null] }
      - { name: repository, description: "The name that its paths start with.", data_tests: [not_null] }
      - { name: commit_id, description: "Its hash." }
      - { name: authored_at, description: "When it was written, in UTC." }
      - { name: author, description: "After `.mailmap`." }
      - { name: subject, description: "The first line of its message." }
      - { name: issue_key, description: "The issue that it shares with the others, or null if its author and time join it." }

unit_tests:
  - name: only_joined_commits_are_listed_with_their_repository
    model: joined_commits
    given:
      - input: ref('int_joint_commits')
        rows: [{commit_seq: 1, issue_key: AB-1}, {commit_seq: 3}]
      - input: ref('int_commits')
        rows: [{commit_seq: 1, source: git/api}, {commit_seq: 2, source: git/api}, {commit_seq: 3, source: git/web}]
      - input: ref('int_update_commits')
        rows: [{commit_seq: 1, update_seq: 3}, {commit_seq: 2, update_seq: 2}, {commit_seq: 3, update_seq: 3}]
    expect:
      rows: [{update_seq: 3, repository: api, issue_key: AB-1}, {update_seq: 3, repository: web, issue_key: null}]
