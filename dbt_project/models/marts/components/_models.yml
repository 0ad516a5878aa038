models:
  - name: file_components
    description: One row per file, deleted ones included, with its component in coupdate.toml.
    columns:
      - name: file_id
        description: The file.
        data_tests: [unique, not_null]
      - name: path
        description: Its current path, or its last one.
      - name: role
        description: As in `files`.
      - name: is_deleted
        description: Whether the head lacks it.
      - name: component
        description: The component whose patterns match that path; null if none does.
  - name: team_members
    description: One row per author's name and address that a team in coupdate.toml lists.
    data_tests:
      - has_grain: {arguments: {columns: [author, email]}}
    columns:
      - name: author
        description: The name.
      - name: email
        description: The address; empty if a log gives none.
      - name: team
        description: The team that lists the name or the address, or else the address's domain.

unit_tests:
  - name: file_components_go_by_the_last_path
    model: file_components
    overrides:
      macros: {seed_rows: []}
    given:
      - input: ref('files')
        rows: [{file_id: 1, path: core/a}]
      - input: ref('int_changes')
        rows:
          - {update_seq: 1, file_id: 1, path: old/a}
          - {update_seq: 1, file_id: 2, path: core/b}
          - {update_seq: 2, file_id: 2, path: old/b}
      - input: source('history', 'repositories')
        rows: []
      - input: ref('path_patterns')
        rows: []
      - input: source('history', 'component_paths')
        rows: [{path: core/a, component: core}, {path: core/b, component: core}]
    expect:
      rows:
        - {path: core/a, is_deleted: false, component: core}
        - {path: old/b, is_deleted: true, component: null}
  - name: team_members_prefer_a_name_to_a_domain
    model: team_members
    given:
      - input: ref('stg_updates')
        rows:
          - {author: One, email: one@example.org}
          - {author: Two, email: two@example.org}
          - {author: Three, email: three@example.com}
      - input: source('core', 'settings')
        rows: [{name: teams.all, value: "@example.org"}, {name: teams.web, value: one}]
    expect:
      rows: [{author: One, team: web}, {author: Two, team: all}]
