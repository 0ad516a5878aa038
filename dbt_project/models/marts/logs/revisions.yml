models:
  - name: revisions
    description: One row per existing file that an update changed, under code-maat's names.
    columns:
      - name: entity
        description: The file's current path.
        data_tests: [unique, not_null]
      - name: n_revs
        description: The updates that changed it, under any of its paths.

unit_tests:
  - name: revisions_count_each_entry
    model: revisions
    given:
      - input: ref('int_changesets')
        rows:
          - {entity: a, revs: 1}
          - {entity: a, revs: 2}
    expect:
      rows:
        - {entity: a, n_revs: 3}
