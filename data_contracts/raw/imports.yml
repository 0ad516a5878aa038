name: raw_imports
notes: >-
  One row per imported export. Rows whose source is not listed here could never be removed.
meta:
  table: raw.imports
  query: |
    with landed as (
      select source from raw.updates where source not in (select source from raw.repositories)
      union select source from raw.issues
      union select source from raw.views
      union select source from raw.blobs where source is not null
    )
    select
      coalesce(name, source) as name, kind, row_count,
      name is not null as registered,
      source is not null or row_count = 0 or kind = 'issues' as has_rows
    from raw.imports full join landed on name = source
expectations:
  - type: expect_column_values_to_be_unique
    description: Each import has its own name
    kwargs: {column: name}
  - type: expect_column_values_to_be_in_set
    description: An import is of a known kind
    kwargs: {column: kind, value_set: [log, issues, parse-db, views]}
  - type: expect_column_values_to_be_between
    description: A row count is not negative
    kwargs: {column: row_count, min_value: 0}
  - type: expect_column_values_to_be_in_set
    description: Imported rows belong to a listed import
    kwargs: {column: registered, value_set: [true]}
    meta: {column: name}
  - type: expect_column_values_to_be_in_set
    description: A log, parse database or list of views still has its rows
    kwargs: {column: has_rows, value_set: [true]}
    meta: {column: row_count}
