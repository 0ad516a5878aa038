with changes as (
    select changes.update_seq, changes.entity
    from {{ ref('int_scope_changes') }} as changes
    inner join {{ ref('int_updates') }} as updates on changes.update_seq = updates.update_seq
    where updates.is_work and {{ is_small('updates') }}
),

-- Deleted files count here, or the past would always look less coupled than the present.
code as (
    select distinct changes.update_seq, files.entity
    from {{ ref('int_changes') }} as changes
    inner join {{ ref('int_file_entities') }} as files on changes.file_id = files.file_id
    where {{ is_code('files.role') }}
),

alone as (
    select changes.entity, changes.update_seq, count(code.entity) as coupling
    from changes
    left join code on changes.update_seq = code.update_seq and changes.entity != code.entity
    group by changes.entity, changes.update_seq
),

pairs as (
    select one.entity, other.entity as partner
    from changes as one
    inner join changes as other on one.update_seq = other.update_seq and one.entity < other.entity
    group by one.entity, other.entity
    having count(*) >= cast({{ query_variable('min_shared_updates', 3) }} as int)
),

sides as (
    select entity, partner, entity as side from pairs
    union all
    select entity, partner, partner as side from pairs
),

together as (
    select sides.entity, sides.partner, changes.update_seq, count(*) - 1 as coupling
    from sides
    inner join changes on sides.side = changes.entity
    group by sides.entity, sides.partner, changes.update_seq
),

measured as (
    select entity, '' as partner, update_seq, coupling, true as counts_fixes from alone
    union all
    select entity, partner, update_seq, coupling, coupling = 1 as counts_fixes from together
)

select
    measured.entity,
    measured.partner,
    measured.update_seq,
    judged.updated_at,
    measured.coupling,
    case when measured.counts_fixes and judged.is_covered then cast(judged.is_fix as int) end as fix
from measured
inner join {{ ref('int_update_fixes') }} as judged on measured.update_seq = judged.update_seq
