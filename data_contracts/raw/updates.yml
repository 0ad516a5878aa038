name: raw_updates
notes: >-
  One row per source and update: a commit of the repository, or an entry of an imported log.
meta:
  table: raw.updates
  query: |
    select
      source, update_id, position, updated_at, landed_at,
      -- A repository's dates cannot be put right, so they are taken as they are.
      case when source not in (select source from raw.repositories) then year(updated_at) end as updated_year,
      landed_at >= coalesce(lag(landed_at) over (partition by source order by position), landed_at) as in_order
    from raw.updates
expectations:
  - type: expect_table_row_count_to_be_between
    description: A log holds at least one update that changes a file
    kwargs: {min_value: 1}
    meta: {only: import}
  - type: expect_column_values_to_not_be_null
    description: Every update has an id
    kwargs: {column: update_id}
  - type: expect_column_value_lengths_to_be_between
    description: No id is empty
    kwargs: {column: update_id, min_value: 1}
  - type: expect_compound_columns_to_be_unique
    description: An update appears once in its source
    kwargs: {column_list: [source, update_id]}
  - type: expect_compound_columns_to_be_unique
    description: No two updates of a source share a position
    kwargs: {column_list: [source, position]}
  - type: expect_column_values_to_not_be_null
    description: Every update has a time
    kwargs: {column: updated_at}
  - type: expect_column_values_to_be_between
    description: An imported update is dated between 1970 and 2100
    kwargs: {column: updated_year, min_value: 1970, max_value: 2100}
    meta: {column: updated_at}
  - type: expect_column_values_to_be_in_set
    description: Updates land in the order of their positions
    kwargs: {column: in_order, value_set: [true]}
    meta: {column: landed_at}
