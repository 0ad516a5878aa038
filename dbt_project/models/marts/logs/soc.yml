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
      - input: ref('files')
        rows: [{file_id: 1, path: a}]
      - input: ref('int_changes')
        rows: [{file_id: 1, group_size: 1}, {file_id: 1, group_size: 40}, {file_id: 2, group_size: 40}]
    expect:
      rows: [{entity: a, soc: 39}]
