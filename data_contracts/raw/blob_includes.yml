name: raw_blob_includes
notes: >-
  One row per blob, include as written, and place where its file may be.
meta:
  table: raw.blob_includes
  query: |
    select
      source, blob_key, written, choice, anchor, up, target,
      blob_key in (select blob_key from raw.blobs) as resolves
    from raw.blob_includes
expectations:
  - type: expect_column_values_to_not_be_null
    description: Every include is kept as it was written
    kwargs: {column: written}
  - type: expect_column_values_to_not_be_null
    description: Every include has a target
    kwargs: {column: target}
  - type: expect_compound_columns_to_be_unique
    description: The places of an include are numbered without repeats
    kwargs: {column_list: [source, blob_key, written, choice]}
  - type: expect_column_values_to_be_in_set
    description: A place is of a known kind
    kwargs:
      column: anchor
      value_set: [folder, module, root, top, search, package, members, aliased, declared, takes, offers, alias, base, extends]
  - type: expect_column_values_to_be_between
    description: A number of folders is not negative
    kwargs: {column: up, min_value: 0}
  - type: expect_column_values_to_be_in_set
    description: Every include belongs to a blob
    kwargs: {column: resolves, value_set: [true]}
    meta: {column: blob_key, only: validate}
