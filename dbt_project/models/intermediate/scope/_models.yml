models:
  - name: int_file_entities
    description: One row per file, deleted ones included, with the name that the variable `files_by` gives it.
  - name: int_scope_pairs
    description: One row per update in a report's period, within the group size limit, and pair of its entities.
  - name: int_scope_relation
    description: One row per file and each of its ten closest partners, as learned or, in a period, as counted.
  - name: int_scope_files
    description: >
      One row per file that a report counts, with the name that it goes by there. The variable `only_code` keeps just the code.
    columns:
      - name: file_id
        description: The file.
        data_tests: [unique, not_null]
      - name: path
        description: Its current path, or its last one.
      - name: is_deleted
        description: A deleted file counts only as part of a group.
      - name: entity
        description: Its path, or its folder, component or team.
  - name: int_scope_changes
    description: One row per update in a report's period (the variables `since` and `until`) and entity that it changed.
    data_tests:
      - has_grain: {arguments: {columns: [update_seq, entity]}}
    columns:
      - name: group_size
        description: The files that the update changed.
      - name: entities
        description: The groups that it changed or, without grouping, the files.
  - name: int_scope_people
    description: One row per author's name and address, with the name that they go by in a report.
    columns:
      - name: person
        description: The author, or their team if the variable `people_by` asks for it.

unit_tests:
  - name: scope_changes_count_a_group_once_in_an_update
    model: int_scope_changes
    given:
      - input: ref('int_changes')
        rows: [{update_seq: 1, file_id: 1}, {update_seq: 1, file_id: 2}, {update_seq: 1, file_id: 3}]
      - input: ref('int_scope_files')
        rows: [{file_id: 1, entity: core}, {file_id: 2, entity: core}]
      - input: ref('int_updates')
        rows: [{update_seq: 1, group_size: 3, updated_at: "2020-01-01"}]
    expect:
      rows: [{update_seq: 1, entity: core, group_size: 3}]
