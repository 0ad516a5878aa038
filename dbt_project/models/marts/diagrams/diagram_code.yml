models:
  - name: diagram_code
    description: One row per static UML diagram and source file that it may show, including files deleted since.
    columns:
      - name: diagram_id
        description: The diagram's file_id.
        data_tests: [not_null]
      - {name: diagram, description: The diagram's path.}
      - {name: file_id, description: The source file.}
      - {name: file, description: Its current or last path.}
      - name: link
        description: >
          `shown` if the file defines something that the diagram shows. Only a diagram with no such file has the
          guesses: `history` if the two changed together; else `beside` if the file is under the nearest folder
          above the diagram that holds code; `repository` for every source file when the diagram has neither.
      - {name: updates_together, description: "Updates within the group size limit, and not noise, that changed both."}
      - {name: is_deleted, description: Whether the file has been deleted since the picture last changed.}
      - {name: updates_since, description: "Updates of the file since the diagram was edited, but noise and moves."}

unit_tests:
  - name: a_diagram_gets_its_partners_and_its_modules_code
    model: diagram_code
    overrides:
      macros: {seed_rows: []}
    given:
      - {input: "source('history', 'repositories')", rows: []}
      - input: ref('int_diagrams')
        format: sql
        rows: select 1 as diagram_id, 'm/doc/d.png' as diagram, 'm/doc' as folder, 1 as drawn_seq
      - {input: "ref('diagram_names')", rows: []}
      - input: ref('files')
        rows:
          - {file_id: 2, path: m/src/a.py, folder: m/src, extension: py, role: source}
          - {file_id: 3, path: n/b.py, folder: "n", extension: py, role: source}
          - {file_id: 4, path: n/c.py, folder: "n", extension: py, role: source}
      - input: ref('int_content_changes')
        rows:
          - {update_seq: 1, file_id: 1, group_size: 2}
          - {update_seq: 1, file_id: 3, group_size: 2}
          - {update_seq: 2, file_id: 3, group_size: 1}
      - input: source('core', 'settings')
        rows: [{name: history.group_size_limit, value: "20"}]
      - input: ref('path_patterns')
        rows: []
    expect:
      rows: [{file: m/src/a.py, link: beside, updates_since: 0}, {file: n/b.py, link: history, updates_since: 1}]
