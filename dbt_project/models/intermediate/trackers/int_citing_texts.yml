models:
  - name: int_citing_texts
    description: >
      The texts whose citations belong to a commit: its message, its log's issue column, the lines of the merges that
      brought it, and the title and closing phrases of its pull request. Empty for one repository without issues.
    columns:
      - name: commit_seq
        description: The commit.
        data_tests: [not_null]
      - name: text
        description: One such text. The suffix `(#12)` of a squashed pull request is written `(#!12)`.
      - name: own_site
        description: For a pull request's text, the address of its repository, if known.

unit_tests:
  - name: a_suffix_is_a_ticket_where_commits_share_it
    model: int_citing_texts
    given:
      - {input: "source('trackers', 'imports')", rows: []}
      - {input: "source('trackers', 'pull_requests')", rows: []}
      - {input: "ref('int_merged_commits')", rows: []}
      - {input: "ref('stg_updates')", rows: []}
      - {input: "ref('stg_issues')", rows: [{issue_key: "t#1"}]}
      - input: ref('int_commits')
        rows:
          - {subject: "a (#1)", message: "a (#1)", landed_at: 2020-01-01}
          - {subject: "b (#1)", message: "b (#1)", landed_at: 2020-01-01}
          - {subject: "c (#2)", message: "c (#2)", landed_at: 2020-01-01}
          - {subject: "d (#2)", message: "d (#2)", landed_at: 2020-01-01}
          - {subject: "e (#3)", message: "e (#3)", landed_at: 2020-01-01}
          - {subject: "f (#3)", message: "f (#3)", landed_at: 2020-01-01}
    expect:
      rows: [{text: "a (#1)"}, {text: "b (#1)"}, {text: "c (#2)"}, {text: "d (#2)"}, {text: "e (#3)"}, {text: "f (#3)"}]
