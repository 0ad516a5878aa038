name: raw_blob_comments
notes: >-
  One row per blob and comment. The rows are checked by blob.
meta:
  table: raw.blob_comments
  query: |
    select
      source, blob_key,
      count(*) = count(comment) as has_text,
      count(*) = count(distinct position) as once,
      blob_key in (select blob_key from raw.blobs) as resolves
    from raw.blob_comments
    group by source, blob_key
expectations:
  - type: expect_column_values_to_be_in_set
    description: Every comment has a text
    kwargs: {column: has_text, value_set: [true]}
    meta: {column: comment}
  - type: expect_column_values_to_be_in_set
    description: No two comments of a blob share a position
    kwargs: {column: once, value_set: [true]}
    meta: {column: position}
  - type: expect_column_values_to_be_in_set
    description: Every comment belongs to a blob
    kwargs: {column: resolves, value_set: [true]}
    meta: {column: blob_key, only: validate}
