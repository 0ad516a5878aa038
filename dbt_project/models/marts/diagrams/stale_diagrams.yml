models:
  - name: stale_diagrams
    description: One row per file with a static UML diagram, with what is out of date in it.
    columns:
      - name: diagram_id
        description: The diagram's file_id.
        data_tests: [unique, not_null]
      - {name: path, description: Its path.}
      - {name: kind, description: Class or component.}
      - {name: drawn_at, description: When the picture last changed. Null if that is before the history that counts.}
      - {name: is_stale, description: Whether it shows the code wrongly. Null if that is unknown.}
      - {name: updates_since, description: How many updates changed any of its code since.}
      - {name: days_behind, description: Whole days from drawn_at to the last of those updates.}
      - {name: code_files, description: Its rows in diagram_code.}
      - {name: changed_files, description: "How many of them have been added, edited or deleted since."}
      - {name: deleted_files, description: How many of them have been deleted since.}
      - {name: link, description: "The strongest link to any of them: shown, history, beside or repository."}
      - {name: code, description: "Five of them: those changed with it most often, then those changed most since."}
      - {name: format, description: "plantuml, mermaid, drawio, umlet, svg, or picture if it has no source."}
      - {name: verdict, description: "is_stale in a word: stale, fresh or unknown."}
      - {name: names, description: Its rows in diagram_names.}
      - {name: matched_names, description: How many of them are or were in the code.}
      - {name: findings, description: "What is out of date, as sentences. Null if nothing is."}

unit_tests:
  - name: an_update_of_two_files_counts_once
    model: stale_diagrams
    given:
      - input: ref('int_diagrams')
        format: sql
        rows: >
          select 1 as diagram_id, 'd.png' as diagram, 'class' as kind, 'picture' as format, 1 as drawn_seq,
          timestamp '2020-01-01 00:00:00' as drawn_at, false as is_partly_read
      - {input: "ref('diagram_names')", rows: []}
      - input: ref('diagram_code')
        rows: [{diagram_id: 1, file_id: 2, updates_since: 1}, {diagram_id: 1, file_id: 3, updates_since: 1}]
      - input: ref('int_content_changes')
        rows:
          - {update_seq: 1, file_id: 2, updated_at: 2020-01-01}
          - {update_seq: 2, file_id: 2, updated_at: 2020-01-11}
          - {update_seq: 2, file_id: 3, updated_at: 2020-01-11}
    expect:
      rows: [{verdict: unknown, updates_since: 1, changed_files: 2, days_behind: 10}]
