name: raw_blob_symbols
notes: >-
  One row per blob, name, kind and role. The rows are checked in groups, since a large repository has millions.
meta:
  table: raw.blob_symbols
  query: |
    select
      source, blob_key, kind, role, min(n) as n,
      -- An empty name sorts first, and a missing one is counted as empty.
      min(coalesce(name, '')) as name,
      count(*) = count(distinct coalesce(name, '')) as once,
      blob_key in (select blob_key from raw.blobs) as resolves
    from raw.blob_symbols
    group by source, blob_key, kind, role
expectations:
  - type: expect_column_value_lengths_to_be_between
    description: Every symbol has a name
    kwargs: {column: name, min_value: 1}
  - type: expect_column_values_to_not_be_null
    description: Every symbol has a kind
    kwargs: {column: kind}
  - type: expect_column_values_to_be_in_set
    description: A symbol is a routine, a type or data
    kwargs: {column: kind, value_set: [routine, type, data]}
  - type: expect_column_values_to_not_be_null
    description: Every symbol has a role
    kwargs: {column: role}
  - type: expect_column_values_to_be_in_set
    description: A symbol is defined, declared or referred to
    kwargs: {column: role, value_set: [definition, declaration, reference]}
  - type: expect_column_values_to_be_between
    description: A symbol occurs at least once
    kwargs: {column: n, min_value: 1}
  - type: expect_column_values_to_be_in_set
    description: A blob lists a symbol once for each kind and role
    kwargs: {column: once, value_set: [true]}
    meta: {column: name}
  - type: expect_column_values_to_be_in_set
    description: Every symbol belongs to a blob
    kwargs: {column: resolves, value_set: [true]}
    meta: {column: blob_key, only: validate}
