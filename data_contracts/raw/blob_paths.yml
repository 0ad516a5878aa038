name: raw_blob_paths
notes: >-
  One row per path and version of it, with its blob.
meta:
  table: raw.blob_paths
  query: |
    select
      source, path, blob_key,
      path <> '' and not starts_with(path, '/') and not contains('/' || path || '/', '/../') as inside,
      blob_key in (select blob_key from raw.blobs) as resolves
    from raw.blob_paths
expectations:
  - type: expect_table_row_count_to_be_between
    description: A parse database describes at least one file
    kwargs: {min_value: 1}
    meta: {only: import}
  - type: expect_column_values_to_not_be_null
    description: Every row has a path
    kwargs: {column: path}
  - type: expect_column_values_to_be_in_set
    description: A path lies inside the code's root
    kwargs: {column: inside, value_set: [true]}
    meta: {column: path}
  - type: expect_compound_columns_to_be_unique
    description: A path lists a blob once
    kwargs: {column_list: [source, path, blob_key]}
  - type: expect_column_values_to_be_in_set
    description: Every path belongs to a blob
    kwargs: {column: resolves, value_set: [true]}
    meta: {column: blob_key, only: validate}
