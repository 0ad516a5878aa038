-- In groups that are given as code-maat takes them, each file still counts as a revision and towards the size.
with changes as (
    select
        *,
        cast(updated_at as date) as day,
        case when {{ files_by() }} = 'given' then files else 1 end as revs
    from {{ ref('int_scope_changes') }}
),

periods as (
    {{ rolling_periods('changes') }}
),

changesets as (
    select update_seq as changeset, entity, revs, entities, group_size
    from changes
    where {{ period_days() }} = 0
    union all
    select
        periods.changeset,
        changes.entity,
        case
            when {{ query_variable('count_repeats', 'false') }} then sum(changes.revs)
            else count(distinct periods.period_end)
        end as revs,
        null as entities,
        null as group_size
    from changes
    inner join periods on changes.day = periods.day
    group by periods.changeset, changes.entity
),

sized as (
    select
        *,
        {{ files_by() }} = 'given' or {{ period_days() }} > 0 as is_regrouped,
        sum(revs) over (partition by changeset) as all_revs
    from changesets
)

select
    cast(changeset as int) as changeset,
    entity,
    cast(revs as bigint) as revs,
    cast(case when is_regrouped then all_revs else entities end - 1 as bigint) as others,
    cast(case when is_regrouped then all_revs else group_size end as bigint) as size
from sized
