{{ config(materialized='ephemeral') }}

-- The learned relation has no period. For one, the share of a file's updates that changed the other stands in.
with changes as (
    select changes.update_seq, files.path, count(*) over (partition by files.path) as updates
    from {{ ref('int_changes') }} as changes
    inner join {{ ref('files') }} as files on changes.file_id = files.file_id
    inner join {{ ref('int_updates') }} as updates on changes.update_seq = updates.update_seq
    where {{ has_period() }} and {{ in_period('updates.updated_at') }} and updates.is_work and {{ is_small('updates') }}
),

counted as (
    -- Two more updates are assumed, so that one shared update proves little.
    select one.path as file, other.path as partner, count(*) / (one.updates + 2e0) as probability, count(*) as updates
    from changes as one
    inner join changes as other on one.update_seq = other.update_seq and one.path != other.path
    group by one.path, other.path, one.updates
)

select file, partner, probability, updates
from counted
qualify row_number() over (partition by file order by probability desc, partner asc) <= 10
union all
select file, partner, probability, null as updates
from {{ ref('pair_relevance') }}
where not {{ has_period() }}
