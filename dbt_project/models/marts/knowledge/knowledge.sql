{%- set until = 'cast(' ~ query_variable('until', 'null') ~ ' as date)' %}

with leavers as (
    {{ query_pairs('leavers') }}
),

-- Whether someone is still here is a matter of all their work, also outside the files and before the period.
activity as (
    select author, max(authored_at) as last_commit_at
    from {{ ref('commit_authors') }}
    where coalesce(cast(authored_at as date) <= {{ until }}, true) and not is_bot
    group by author
),

-- People's latest work, since bots go on in an abandoned project. Landing times are safe from a wrong clock.
present as (
    select max(least(commits.landed_at, people.authored_at)) as now
    from {{ ref('commit_authors') }} as people
    inner join {{ ref('int_commits') }} as commits on people.commit_seq = commits.commit_seq
    where coalesce(cast(people.authored_at as date) <= {{ until }}, true) and not people.is_bot
),

people as (
    select author, coalesce(min(nullif(person, '(no team)')), min(person)) as person
    from {{ ref('int_scope_people') }}
    group by author
),

-- Generated and vendored lines would drown a group's own.
work as (
    select
        scoped.entity,
        contributions.author,
        contributions.commit_seq,
        max(contributions.credit) as credit,
        max(contributions.authored_at) as authored_at,
        sum(
            case
                when {{ files_by() }} != 'file' and files.role in ('generated', 'vendored') then 0
                else contributions.lines
            end
        ) as lines
    from {{ ref('contributions') }} as contributions
    inner join {{ ref('int_scope_files') }} as scoped on contributions.file_id = scoped.file_id
    inner join {{ ref('files') }} as files on contributions.file_id = files.file_id
    where {{ in_period('contributions.authored_at') }}
    group by scoped.entity, contributions.author, contributions.commit_seq
),

sums as (
    select
        entity,
        author,
        sum(lines) as lines,
        count(*) as commits,
        max(authored_at) as last_changed_at,
        -- Where there are no lines, as in a picture or a log without counts, commits stand in.
        case when sum(sum(lines)) over (partition by entity) > 0 then sum(lines) else sum(credit) end as amount
    from work
    group by entity, author
)

select
    sums.entity,
    sums.author,
    coalesce(people.person, case when {{ people_by() }} = 'team' then '(no team)' else sums.author end) as person,
    sums.lines,
    sums.commits,
    sums.amount / sum(sums.amount) over (partition by sums.entity) as share,
    sums.last_changed_at,
    sums.author in (select leavers.name from leavers)
    or {{ days_between('activity.last_commit_at', 'present.now') }} > {{ query_variable('active_days', 365) }}
        as has_left
from sums
inner join activity on sums.author = activity.author
cross join present
left join people on sums.author = people.author
where sums.amount > 0
