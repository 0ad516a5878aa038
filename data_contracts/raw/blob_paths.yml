name: raw_blob_paths
notes: >-
  One row per path and version of it, with its blob.
meta:
  table: raw.blob_paths
  query: |
    select
      source, path, blob_id, blob_key,
      blob_key in (select blob_key from raw.blobs) as resolves
    from raw.blob_paths
expectations:
  - type: expect_column_values_to_not_be_null
    description: Every row has a path
    kwargs: {column: path}
  - type: expect_column_value_lengths_to_be_between
    description: No path is empty
    kwargs: {column: path, min_value: 1}
  - type: expect_compound_columns_to_be_unique
    description: A version of a path has one blob
    kwargs: {column_list: [source, path, blob_id]}
  - type: expect_column_values_to_be_in_set
    description: Every path belongs to a blob
    kwargs: {column: resolves, value_set: [true]}
    meta: {column: blob_key}
