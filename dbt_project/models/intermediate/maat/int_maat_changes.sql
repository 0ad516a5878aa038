with changes as (
    select
        changes.commit_seq,
        changes.commit_id,
        cast(changes.authored_at as date) as day,
        people.person as author,
        coalesce(files.entity, changes.file) as entity,
        files.entity is not null as is_listed,
        min(changes.path) as path,
        sum(changes.added_lines) as added,
        sum(changes.removed_lines) as deleted,
        bool_and(changes.is_binary) as is_binary
    from {{ ref('changes') }} as changes
    inner join {{ ref('int_commits') }} as commits on changes.commit_seq = commits.commit_seq
    inner join {{ ref('int_scope_people') }} as people
        on commits.author = people.author and commits.email = people.email
    left join {{ ref('int_scope_files') }} as files on changes.file_id = files.file_id
    where {{ in_period('changes.authored_at') }} and (files.entity is not null or {{ files_by() }} = 'file')
    group by
        changes.commit_seq,
        changes.commit_id,
        changes.authored_at,
        people.person,
        coalesce(files.entity, changes.file),
        files.entity is not null,
        -- code-maat counts each file of a group that it is given.
        case when {{ files_by() }} = 'given' then changes.path end
),

periods as (
    {{ rolling_periods('changes') }}
)

select
    *,
    commit_id as rev,
    cast(commit_seq as bigint) as changeset,
    cast(-commit_seq as bigint) as log_order
from changes
where {{ period_days() }} = 0
union all
-- Of an entity's changes in a period code-maat keeps one: the last of the first day.
select
    changes.*,
    cast(periods.latest_day as string) as rev,
    cast(periods.changeset as bigint) as changeset,
    cast(dense_rank() over (order by periods.period_end) as bigint) as log_order
from changes
inner join periods on changes.day = periods.day
qualify
    row_number() over (
        partition by periods.period_end, changes.entity, changes.is_listed
        order by changes.day asc, changes.commit_seq desc, changes.path asc
    ) = 1
