models:
  - name: files
    description: "One row per file at the head."
    columns:
      - { name: file_id, description: "A file, through all its renames.", data_tests: [not_null, unique] }
      - { name: path, description: "From the repository's root." }
      - { name: folder, description: "The path without the name; empty at the root." }
      - { name: extension, description: "In lower case, without the dot." }
      - { name: role, description: "source, header, test, doc, changelog, build, generated or vendored." }
      - { name: blob_id, description: "git's id of the content; null for a log." }
      - { name: as_of, description: "The snapshot: the last update that it holds." }
      - { name: updates, description: "How many updates changed it, under any path." }
      - { name: first_changed_at, description: "Its first update." }
      - { name: last_changed_at, description: "Its latest update." }

  - name: group_sizes
    description: "One row per group size (the thesis's table 4.22)."
    columns:
      - { name: group_size, description: "How many files the update changed.", data_tests: [not_null, unique] }
      - { name: updates, description: "How many updates have that size." }
      - { name: share, description: "Their share of all updates." }
      - { name: cumulative_share, description: "The share of that size or smaller." }

  - name: relevant_pair_bag
    description: "One row per pair of files and update of at most `history.group_size_limit` files that changed both (S_R*)."
    data_tests:
      - has_grain: { arguments: { columns: [first_file, second_file, update_seq] } }
    columns:
      - { name: first_file, description: "The file whose path sorts first, unless only the other has one of `history.first_extensions`.", data_tests: [not_null] }
      - { name: second_file, description: "The other file.", data_tests: [not_null] }
      - { name: update_seq, description: "The update's place in history.", data_tests: [not_null] }
      - { name: update_id, description: "A commit id, or a log's own id." }
      - { name: updated_at, description: "When it was written, in UTC." }
      - { name: first_file_id, description: "The first file's id." }
      - { name: second_file_id, description: "The second file's id." }

  - name: relevant_pairs
    description: "One row per pair of files that such an update changed together (S_R)."
    data_tests:
      - has_grain: { arguments: { columns: [first_file, second_file] } }
    columns:
      - { name: first_file, description: "The file whose path sorts first, unless only the other has one of `history.first_extensions`.", data_tests: [not_null] }
      - { name: second_file, description: "The other file.", data_tests: [not_null] }
      - { name: updates, description: "How many such updates." }
      - { name: last_update_id, description: "The latest update that changed both." }
      - { name: first_file_id, description: "The first file's id." }
      - { name: second_file_id, description: "The second file's id." }

  - name: not_relevant_pairs
    description: "One row per pair that no update of any size changed together, and of which one file is in a relevant pair (dnrp). Quadratic, so no data test reads it: filter it by file."
    columns:
      - { name: first_file, description: "The file whose path sorts first, unless only the other has one of `history.first_extensions`." }
      - { name: second_file, description: "The other file." }
      - { name: first_file_id, description: "The first file's id." }
      - { name: second_file_id, description: "The second file's id." }

  - name: file_partners
    description: "One row per relevant pair and direction."
    data_tests:
      - has_grain: { arguments: { columns: [file, partner] } }
    columns:
      - { name: file, description: "A file at the head.", data_tests: [not_null] }
      - { name: partner, description: "The file that goes with it.", data_tests: [not_null] }
      - { name: updates, description: "Updates that changed both." }
      - { name: file_updates, description: "Updates within the size limit that changed the file." }
      - { name: partner_updates, description: "The same for the partner." }
      - { name: confidence, description: "updates / file_updates." }
      - { name: last_update_id, description: "The latest update that changed both." }

unit_tests:
  - name: shares_add_up_by_size
    model: group_sizes
    given:
      - input: ref('int_updates')
        rows: [{ group_size: 1 }, { group_size: 1 }, { group_size: 1 }, { group_size: 5 }]
      - input: ref('int_scope_changes')
        rows: []
    expect:
      rows:
        - { group_size: 1, updates: 3, share: 0.75, cumulative_share: 0.75 }
        - { group_size: 5, updates: 1, share: 0.25, cumulative_share: 1 }

  - name: an_update_over_the_limit_makes_no_relevant_pair
    model: relevant_pair_bag
    given:
      - input: source('core', 'settings')
        rows: [{ name: history.group_size_limit, value: "2" }]
      - input: ref('int_pairable_files')
        format: sql
        rows: |
          select * from (values (1, 'a', true), (2, 'b', true), (3, 'c', true), (4, 'd', true)) as t (file_id, path, can_be_first)
      - input: ref('int_changes')
        format: csv
        rows: |
          update_seq,file_id,group_size
          1,1,2
          1,2,2
          2,1,3
          2,2,3
          2,3,3
      - input: ref('int_updates')
        rows: [{ update_seq: 1, update_id: u1 }, { update_seq: 2, update_id: u2 }]
    expect:
      rows: [{ first_file: a, second_file: b, update_id: u1 }]

  - name: a_repeated_pair_appears_once
    model: relevant_pairs
    given:
      - input: ref('relevant_pair_bag')
        rows:
          - { first_file: a, second_file: b, update_seq: 1, update_id: u1 }
          - { first_file: a, second_file: b, update_seq: 2, update_id: u2 }
    expect:
      rows: [{ first_file: a, second_file: b, updates: 2, last_update_id: u2 }]

  # c met a and b in a big update, so those pairs are in neither class. Neither c nor d is in a relevant pair.
  - name: not_relevant_needs_one_relevant_file_and_no_shared_update
    model: not_relevant_pairs
    given:
      - input: ref('int_pairable_files')
        format: sql
        rows: |
          select * from (values (1, 'a', true), (2, 'b', true), (3, 'c', true), (4, 'd', true)) as t (file_id, path, can_be_first)
      - input: ref('int_changes')
        format: csv
        rows: |
          update_seq,file_id,group_size
          1,1,2
          1,2,2
          2,1,3
          2,2,3
          2,3,3
      - input: ref('relevant_pairs')
        rows: [{ first_file_id: 1, second_file_id: 2 }]
    expect:
      rows: [{ first_file: a, second_file: d }, { first_file: b, second_file: d }]

  - name: confidence_differs_by_direction
    model: file_partners
    given:
      - input: source('core', 'settings')
        rows: [{ name: history.group_size_limit, value: "2" }]
      - input: ref('relevant_pairs')
        rows: [{ first_file: a, second_file: b, first_file_id: 1, second_file_id: 2, updates: 1 }]
      - input: ref('int_changes')
        rows: [{ file_id: 1, group_size: 2 }, { file_id: 2, group_size: 2 }, { file_id: 1, group_size: 1 }]
    expect:
      rows: [{ file: a, partner: b, confidence: 0.5 }, { file: b, partner: a, confidence: 1 }]
