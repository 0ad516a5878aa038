{{ config(materialized='table') }}

{%- set now = 2 ** 30 %}

with changes as (
    select * from {{ ref('int_class_changes') }}
),

-- A version that no commit brought in came from a merge. It is known from the change that replaced it.
versions as (
    select path, blob_id, commit_seq from changes
    union all
    select old_path as path, old_blob_id as blob_id, commit_seq - 1 as commit_seq from changes
    union all
    select path, blob_id, {{ now }} as commit_seq
    from {{ source('history', 'trees') }}
    where commit_id in (
        select snapshots.commit_id from {{ source('history', 'snapshots') }} as snapshots
        where snapshots.purpose = 'head'
    )
)

select
    versions.path,
    definitions.owner_key,
    definitions.name_key,
    definitions.kind,
    max_by(definitions.name, versions.commit_seq) as name,
    max(definitions.property_key) as property_key,
    max_by(definitions.line, versions.commit_seq) as line,
    max_by(definitions.sort, versions.commit_seq) as sort,
    min(versions.commit_seq) as first_seq,
    max(versions.commit_seq) as last_seq,
    max(versions.commit_seq) = {{ now }} as is_present
from versions
inner join {{ source('drawings', 'code_definitions') }} as definitions on versions.blob_id = definitions.blob_id
group by versions.path, definitions.owner_key, definitions.name_key, definitions.kind
