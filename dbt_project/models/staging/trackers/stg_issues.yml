models:
  - name: stg_issues
    description: >
      One row per tracker and issue. Each column comes from the latest export that has it: latest by the
      tracker's own time of change if every export gives one, and otherwise by the time of the import.
    columns:
      - name: issue_key
        description: The id if it names its project (`JCR-12`), and otherwise `tracker#12`.
        data_tests: [unique, not_null]
      - name: tracker
        description: A Jira project's key, a site, or the name of the first export of a tracker that gives neither.
        data_tests: [not_null]
      - name: issue_id
        description: The id within the tracker.
        data_tests: [not_null]
      - name: title
        description: Never null.
      - name: body
        description: Plain text or the tracker's wiki markup; never null.
      - name: type
        description: The tracker's own word, such as Bug or Story.
      - name: labels
        description: An array; null if no export has labels.
      - name: status
        description: The tracker's own word.
      - name: reporter
        description: Who filed it.
      - name: created_at
        description: UTC.
      - name: updated_at
        description: UTC.
      - name: closed_at
        description: UTC; null once the status has changed again.
      - name: site
        description: The tracker's address without its scheme, if an export gives it.
      - name: format
        description: The format of its latest export.

unit_tests:
  - name: the_latest_version_wins_and_keeps_what_it_lacks
    model: stg_issues
    given:
      - input: source('trackers', 'imports')
        rows: []
      - input: source('trackers', 'issues')
        rows:
          - {source: a, tracker: t, issue_id: "1", title: new, updated_at: 2020-02-01, imported_at: 2021-01-01}
          - {source: b, tracker: t, issue_id: "1", title: old, body: text, updated_at: 2020-01-01, imported_at: 2021-01-02}
          - {source: b, tracker: P, issue_id: P-1, title: other, imported_at: 2021-01-02}
    expect:
      rows:
        - {issue_key: "t#1", title: new, body: text}
        - {issue_key: P-1, title: other, body: ""}
