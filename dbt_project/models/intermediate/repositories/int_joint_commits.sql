{{ config(materialized='table') }}

{%- set size_limit = setting('history.group_size_limit', 'int') %}
{%- set seconds = '(60 * ' ~ setting('history.join_minutes', 'int') ~ ')' %}

-- A commit that two repositories hold, as after a fork or a split, says nothing of how they depend on each other.
with work as (
    select commits.*
    from {{ ref('int_counted_commits') }} as commits
    where
        {{ repository_of('commits.source') }} != ''
        {% for noise, matches in noise_rules('commits') %}
            and not {{ matches }}
        {% endfor %}
        and not commits.is_blame_ignored
    qualify count(*) over (partition by commits.update_id) = 1
),

paths as (
    select work.commit_seq, changes.path
    from work
    inner join {{ source('history', 'changes') }} as changes
        on work.source = changes.source and work.update_id = changes.update_id
    left join {{ source('history', 'excluded_paths') }} as excluded on changes.path = excluded.path
    where excluded.path is null
),

commits as (
    select
        commit_seq,
        source,
        author,
        email,
        cast(round(86400 * {{ days_between("timestamp '1970-01-01 00:00:00'", 'updated_at') }}) as bigint) as written
    from work
    where commit_seq in (select paths.commit_seq from paths)
),

citations as (
    select commits.commit_seq, commits.source, cited.issue_key
    from commits
    inner join {{ ref('int_shared_keys') }} as cited on commits.commit_seq = cited.commit_seq
    qualify
        min(commits.source) over (partition by cited.issue_key)
        != max(commits.source) over (partition by cited.issue_key)
),

-- A commit that cites several issues goes with one, so that updates do not chain into each other.
cited as (
    select commit_seq, source, min(issue_key) as issue_key
    from citations
    group by commit_seq, source
),

-- An update that is too large makes no pairs, so joining its commits would only lose those that each has alone.
issues as (
    select cited.issue_key, min(cited.commit_seq) as joint_seq
    from cited
    inner join paths on cited.commit_seq = paths.commit_seq
    group by cited.issue_key
    having count(distinct cited.source) > 1 and count(distinct paths.path) <= {{ size_limit }}
),

by_issue as (
    select cited.*, issues.joint_seq from cited inner join issues on cited.issue_key = issues.issue_key
),

-- Each repository has its own mailmap, so either the name or the address may be what is alike.
signed as (
    select
        commit_seq,
        source,
        written,
        {{ int_div('written', 'nullif(' ~ seconds ~ ', 0)') }} as slot,
        {{ each_match("lower(author || chr(10) || email)", literal('([^\\n]+)')) }} as person
    from commits
),

near as (
    select distinct
        one.commit_seq,
        one.source,
        one.written,
        other.commit_seq as other_seq,
        other.source as other_source,
        other.written as other_written
    from signed as one
    cross join (values (-1), (0), (1)) as steps (step)
    inner join signed as other on one.person = other.person and one.slot + steps.step = other.slot
    where one.source != other.source and abs(one.written - other.written) <= {{ seconds }}
),

-- Only commits that are each other's nearest, so a busy hour does not become one update.
partners as (
    select * from near
    qualify
        row_number() over (partition by commit_seq, other_source order by abs(written - other_written), other_seq) = 1
        and row_number() over (partition by other_seq, source order by abs(written - other_written), commit_seq) = 1
),

-- A commit follows a partner that an issue has joined to others, or else its earliest one.
followers as (
    select
        partners.commit_seq,
        partners.source,
        partners.other_seq as leader_seq,
        coalesce(theirs.joint_seq, partners.other_seq) as joint_seq
    from partners
    left join by_issue as ours on partners.commit_seq = ours.commit_seq
    left join by_issue as theirs on partners.other_seq = theirs.commit_seq
    where
        ours.commit_seq is null
        and (
            theirs.commit_seq is not null
            or partners.other_written < partners.written
            or (partners.other_written = partners.written and partners.other_seq < partners.commit_seq)
        )
    qualify row_number() over (
        partition by partners.commit_seq order by theirs.commit_seq is null, partners.other_written, partners.other_seq
    ) = 1
),

-- Time brings an update at most one commit of a repository, and only of one that it lacks.
by_time as (
    select followers.*
    from followers
    left join followers as led on followers.leader_seq = led.commit_seq
    left join by_issue on followers.joint_seq = by_issue.joint_seq and followers.source = by_issue.source
    where led.commit_seq is null and by_issue.commit_seq is null
    qualify row_number() over (partition by followers.joint_seq, followers.source order by followers.commit_seq) = 1
),

members as (
    select commit_seq, joint_seq, issue_key from by_issue
    union all
    select commit_seq, joint_seq, cast(null as string) as issue_key from by_time
    union all
    select distinct leader_seq as commit_seq, joint_seq, cast(null as string) as issue_key from by_time
    where leader_seq not in (select by_issue.commit_seq from by_issue)
),

sizes as (
    select members.joint_seq, count(distinct paths.path) as files
    from members
    inner join paths on members.commit_seq = paths.commit_seq
    group by members.joint_seq
)

select members.commit_seq, members.joint_seq, members.issue_key
from members
inner join sizes on members.joint_seq = sizes.joint_seq
where members.issue_key is not null or sizes.files <= {{ size_limit }}
