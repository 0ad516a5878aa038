name: raw_blob_calls
notes: >-
  One row per blob, calling routine and called name. The rows are checked by blob.
meta:
  table: raw.blob_calls
  query: |
    select
      source, blob_key, min(n) as n, min(coalesce(callee, '')) as callee,
      blob_key in (select blob_key from raw.blobs) as resolves
    from raw.blob_calls
    group by source, blob_key
expectations:
  - type: expect_column_value_lengths_to_be_between
    description: Every call names what it calls
    kwargs: {column: callee, min_value: 1}
  - type: expect_column_values_to_be_between
    description: A call occurs at least once
    kwargs: {column: n, min_value: 1}
  - type: expect_column_values_to_be_in_set
    description: Every call belongs to a blob
    kwargs: {column: resolves, value_set: [true]}
    meta: {column: blob_key, only: validate}
