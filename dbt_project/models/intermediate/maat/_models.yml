models:
  - name: int_changesets
    description: "One row per changeset and entity in it. A changeset is an update or, with `set variable temporal_period = DAYS`, a rolling period."
    data_tests:
      - has_grain: { arguments: { columns: [changeset, entity] } }
    columns:
      - { name: revs, description: "How often code-maat lists the entity in it." }
      - { name: others, description: "How many other entries it has." }
      - { name: size, description: "What `max_changeset_size` is compared with." }

  - name: int_maat_changes
    description: "One row per commit and entity in a report's scope, or per rolling period and entity. In given groups, one per file."
    columns:
      - { name: is_listed, description: "False for a deleted file, which counts only in totals." }
      - { name: changeset, description: "The commit or period, as a number." }
      - { name: log_order, description: "Rises as in code-maat's log." }

  - name: int_maat_shares
    description: "One row per entity that exists and author who changed it."
    data_tests:
      - has_grain: { arguments: { columns: [entity, author] } }
    columns:
      - { name: log_order, description: "Where the author first appears in code-maat's log." }

unit_tests:
  - name: changesets_are_updates_by_default
    model: int_changesets
    given:
      - input: ref('int_scope_changes')
        rows:
          - {update_seq: 1, entity: a, files: 2, entities: 3, group_size: 9, updated_at: 2020-01-01}
    expect:
      rows:
        - {changeset: 1, entity: a, revs: 1, others: 2, size: 9}
