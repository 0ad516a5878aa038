models:
  - name: tracker_links
    description: One row per tracker, with the share of updates in its period that cite one of its issues.
    columns:
      - name: tracker
        description: Its name, as in the settings.
        data_tests: [unique, not_null]
      - name: issues
        description: How many issues it has in the warehouse.
      - name: period_start
        description: The first moment of its period. Null without dates.
      - name: period_end
        description: The first moment after its period. Null without dates.
      - name: updates
        description: Commits and log entries in the period, before any grouping by issue.
      - name: linked_updates
        description: Those that cite one of its issues.
      - name: linked_share
        description: A fraction; null if the period has no updates.

unit_tests:
  - name: an_update_counts_once_and_only_in_the_period
    model: tracker_links
    given:
      - input: ref('int_trackers')
        rows:
          - {tracker: t, period_start: 2020-01-01, period_end: 2021-01-01}
      - input: ref('stg_issues')
        rows:
          - {issue_key: "t#1", tracker: t}
          - {issue_key: "t#2", tracker: t}
      - input: ref('int_commits')
        rows:
          - {commit_seq: 1, landed_at: 2019-06-01}
          - {commit_seq: 2, landed_at: 2020-06-01}
          - {commit_seq: 3, landed_at: 2020-07-01}
      - input: ref('int_commit_issues')
        rows:
          - {commit_seq: 2, issue_key: "t#1"}
          - {commit_seq: 2, issue_key: "t#2"}
    expect:
      rows:
        - {tracker: t, updates: 2, linked_updates: 1, linked_share: 0.5}
