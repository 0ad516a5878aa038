models:
  - name: soc
    description: One row per existing file that an update changed, with code-maat's sum of coupling.
    columns:
      - name: entity
        description: The file's current path.
        data_tests: [unique, not_null]
      - name: soc
        description: The sum of (group size - 1) over its updates of any size.

unit_tests:
  - name: soc_counts_the_other_files_of_each_update
    model: soc
    given:
      - input: ref('int_changesets')
        rows: [{entity: a, revs: 1, others: 0}, {entity: a, revs: 1, others: 39}]
    expect:
      rows: [{entity: a, soc: 39}]
