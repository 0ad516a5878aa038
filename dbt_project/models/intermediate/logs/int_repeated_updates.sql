{{ config(materialized='ephemeral') }}

{#- What git-svn, svn2git, git-p4 and git-tfs write in a message, before the update's old number. #}
{%- set old_number = '(?:git-svn-id: \\S+@|svn path=\\S+ revision=|\\[git-p4: .*change = |git-tfs-id: .*;C)([0-9]+)' %}

with logs as (
    select name, format, imported_at from {{ source('logs', 'imports') }}
    where kind = 'log'
),

-- A shallow clone's first commit is not counted, so a log's copy of it is no repeat.
updates as (
    select
        updates.source,
        updates.update_id,
        updates.updated_at,
        updates.message,
        logs.format,
        coalesce(
            lower(updates.status) not in (
                select lower(closed.value) from {{ setting_values('imports.closed_statuses') }} as closed
            ),
            false
        ) as is_open,
        -- The repository outranks every log, and a later import an earlier one.
        dense_rank() over (order by logs.name is null, logs.imported_at, logs.name) as precedence
    from {{ ref('stg_updates') }} as updates
    left join logs on updates.source = logs.name
    where not updates.is_boundary and (select count(any_log.name) from logs as any_log) > 0
),

paths as (
    select source, update_id, path from {{ source('history', 'changes') }}
    union all
    select source, update_id, old_path as path from {{ source('history', 'changes') }}
    where old_path is not null
),

known_as as (
    select *, {{ regex_replace('lower(update_id)', "'^[rc]([0-9]{1,6})$'", '$1') }} as alias
    from updates
    union all
    select *, regexp_extract(message, {{ literal(old_number) }}, 1) as alias
    from updates
),

-- A hash may be abbreviated to any length from seven digits.
aliases as (
    select
        source,
        update_id,
        updated_at,
        format,
        is_open,
        precedence,
        alias,
        case when {{ regex_matches('alias', "'^[0-9a-f]{7,}$'") }} then left(alias, 7) else alias end as stem
    from known_as
    where alias != ''
),

namesakes as (
    select
        weaker.source,
        weaker.update_id,
        stronger.source as other_source,
        stronger.update_id as other_id,
        length(weaker.alias) >= 12 or (stronger.format is null and weaker.updated_at = stronger.updated_at)
            as is_certain,
        -- Subversion's times are exact. Others may be days, or local, and an open update goes on.
        stronger.format is null or weaker.is_open or stronger.is_open
        or abs({{ days_between('weaker.updated_at', 'stronger.updated_at') }})
        <= case when weaker.format = 'svn' and stronger.format = 'svn' then 0 else 1 end as times_fit
    from aliases as weaker
    inner join aliases as stronger on weaker.stem = stronger.stem and weaker.precedence < stronger.precedence
    where
        left(weaker.alias, length(stronger.alias)) = left(stronger.alias, length(weaker.alias))
        and not {{ from_git('weaker.source') }}
),

sharing_a_file as (
    select distinct namesakes.source, namesakes.update_id, namesakes.other_source
    from namesakes
    inner join paths as own on namesakes.source = own.source and namesakes.update_id = own.update_id
    inner join paths as other
        on
            namesakes.other_source = other.source
            and namesakes.other_id = other.update_id
            and regexp_extract(own.path, '[^/]*$', 0) = regexp_extract(other.path, '[^/]*$', 0)
    -- Two logs of one history may have different roots.
    where namesakes.times_fit and (own.path = other.path or not {{ from_git('other.source') }})
),

-- Every Subversion repository has a revision 5. Two sources tell one history if their namesakes mostly agree.
by_id as (
    select namesakes.source, namesakes.update_id, namesakes.other_source
    from namesakes
    left join sharing_a_file as shared
        on
            namesakes.source = shared.source
            and namesakes.update_id = shared.update_id
            and namesakes.other_source = shared.other_source
    qualify
        avg(case when namesakes.is_certain or shared.source is not null then 1 else 0 end)
            over (partition by namesakes.source, namesakes.other_source)
        >= 0.5
),

contents as (
    select
        updates.source,
        updates.update_id,
        updates.updated_at,
        updates.format,
        concat_ws('/', count(*), sum(length(paths.path)), min(paths.path), max(paths.path)) as outline
    from updates
    inner join paths on updates.source = paths.source and updates.update_id = paths.update_id
    group by updates.source, updates.update_id, updates.updated_at, updates.format
),

shifts as (
    select -1 as days
    union all
    select 0 as days
    union all
    select 1 as days
),

-- A conversion to git that kept no ids still kept the files and the times. Mercurial's template gives only
-- the author's day, which may be the day before or after in UTC.
by_content as (
    select logged.source, logged.update_id
    from contents as logged
    cross join shifts
    inner join contents as commits
        on
            logged.outline = commits.outline
            and cast(logged.updated_at as date) + shifts.days = cast(commits.updated_at as date)
    where
        {{ from_git('commits.source') }}
        and (logged.format = 'hg' or (logged.format in ('svn', 'p4', 'tfs') and logged.updated_at = commits.updated_at))
        and logged.source not in (
            select by_id.source from by_id
            where {{ from_git('by_id.other_source') }}
        )
)

select source, update_id from by_id
union
select source, update_id from by_content
