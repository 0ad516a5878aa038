{{ config(materialized='table') }}

with

files as (select * from {{ ref('int_snapshot_files') }}),

paths as (
    select * from {{ source('parsing', 'blob_paths') }}
    where source is null
),

blobs as (select * from {{ source('parsing', 'blobs') }})

-- Without a repository there are no blob ids, and files have blobs only if a parse database was imported.
select
    files.as_of,
    files.file_id,
    paths.blob_key,
    files.path,
    paths.family,
    paths.module,
    paths.module_rank,
    blobs.state,
    blobs.is_generated
from files
inner join paths on files.path = paths.path and coalesce(files.blob_id, '') = coalesce(paths.blob_id, '')
inner join blobs on paths.blob_key = blobs.blob_key
