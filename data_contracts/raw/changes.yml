name: raw_changes
notes: >-
  One row per update and path that it changed.
meta:
  table: raw.changes
  query: |
    select
      changes.source, changes.update_id, path, old_path, changes.status,
      exists (from raw.updates where source = changes.source and update_id = changes.update_id) as resolves,
      path <> '' and not starts_with(path, '/') and not contains('/' || path || '/', '/../') as inside,
      (changes.status = 'R') = (old_path is not null and old_path <> path) as renamed_properly
    from raw.changes as changes
expectations:
  - type: expect_column_values_to_not_be_null
    description: Every change has a path
    kwargs: {column: path}
  - type: expect_column_values_to_be_in_set
    description: A path lies inside the code's root
    kwargs: {column: inside, value_set: [true]}
    meta: {column: path}
  - type: expect_compound_columns_to_be_unique
    description: An update changes a path once
    kwargs: {column_list: [source, update_id, path]}
  - type: expect_column_values_to_be_in_set
    description: A change adds, modifies, deletes or renames
    kwargs: {column: status, value_set: [A, M, D, R]}
  - type: expect_column_values_to_be_in_set
    description: Renames, and only renames, have another old path
    kwargs: {column: renamed_properly, value_set: [true]}
    meta: {column: old_path}
  - type: expect_column_values_to_be_in_set
    description: Every change belongs to an update
    kwargs: {column: resolves, value_set: [true]}
    meta: {column: update_id}
