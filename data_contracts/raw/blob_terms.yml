name: raw_blob_terms
notes: >-
  One row per blob and word. The rows are checked by blob, since a large repository has millions.
meta:
  table: raw.blob_terms
  query: |
    select
      source, blob_key, min(n) as n, min(coalesce(term, '')) as term,
      count(*) = count(distinct coalesce(term, '')) as once,
      blob_key in (select blob_key from raw.blobs) as resolves
    from raw.blob_terms
    group by source, blob_key
expectations:
  - type: expect_column_value_lengths_to_be_between
    description: No term is empty
    kwargs: {column: term, min_value: 1}
  - type: expect_column_values_to_be_between
    description: A term occurs at least once
    kwargs: {column: n, min_value: 1}
  - type: expect_column_values_to_be_in_set
    description: A blob lists a term once
    kwargs: {column: once, value_set: [true]}
    meta: {column: term}
  - type: expect_column_values_to_be_in_set
    description: Every term belongs to a blob
    kwargs: {column: resolves, value_set: [true]}
    meta: {column: blob_key, only: validate}
