name: raw_blobs
notes: >-
  One row per file content that was read, or per file of an imported parse database.
meta:
  table: raw.blobs
  query: |
    select source, blob_key, language, state, size, lines from raw.blobs
expectations:
  - type: expect_column_values_to_not_be_null
    description: Every blob has a key
    kwargs: {column: blob_key}
  - type: expect_column_values_to_be_unique
    description: A key names one blob
    kwargs: {column: blob_key}
  - type: expect_column_values_to_be_in_set
    description: A blob is in a known state
    kwargs: {column: state, value_set: [parsed, text, binary, huge, minified, missing, imported]}
  - type: expect_column_values_to_be_between
    description: A size is not negative
    kwargs: {column: size, min_value: 0}
  - type: expect_column_values_to_be_between
    description: A line count is not negative
    kwargs: {column: lines, min_value: 0}
