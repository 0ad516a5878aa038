{{ config(materialized='table') }}

{% set main_line = "'?(?:\\S+/)?(?:main|master|trunk|develop|development|dev)(?:'|\\s|$)" %}
{% set from_main = '(?i)\\A[^\\n]*\\bmerged? (?:in |(?:remote-tracking )?branch )?' ~ main_line ~ '[^\\n]*\\binto ' %}
{% set into_main = '(?i)\\A[^\\n]* into ' ~ main_line %}
{% set target_branch = '(?i)^(merged? (?:in|(?:remote-tracking )?branch(?:es)?|tag|commit) (?:.* )?)(?:in)?to \\S+' %}
{% set suffix = '(?m)((?:\\A|^\\* )[^\\n]*)\\(#(\\d+)\\)[ \\t\\r]*$' %}
{# A revert quotes a subject with its suffix. #}
{% set marked = regex_replace(
    regex_replace('written.message', literal(suffix), '$1(#!$2)'), literal('\\(#(\\d+)\\)"'), '(#!$1)"'
) %}

with commits as (
    select
        commits.*,
        -- GitHub began to squash pull requests on this day. Before, and on other servers, (#12) was a ticket.
        commits.landed_at >= timestamp '2016-04-01 00:00:00'
        and coalesce(imports.format, 'git') not in ('svn', 'p4', 'tfs')
        and not contains(commits.message, 'git-svn-id: ') as may_be_squashed
    from {{ ref('int_commits') }} as commits
    left join {{ source('trackers', 'imports') }} as imports on commits.source = imports.name
    where exists (select 1 from {{ ref('stg_issues') }}) or {{ repository_of('commits.source') }} != ''
),

-- A commit that repeats another, as a cherry-pick does, does not count. It speaks for the one that does.
written as (
    select commit_seq, source, update_id, subject, message, may_be_squashed from commits
    union all
    select commits.commit_seq, copies.source, copies.update_id, commits.subject, copies.message, commits.may_be_squashed
    from {{ ref('stg_updates') }} as copies
    inner join commits on copies.source = commits.source and copies.repeats = commits.update_id
),

brought as (
    select merged.source, merged.merge_id, written.commit_seq, written.subject
    from {{ ref('int_merged_commits') }} as merged
    inner join written on merged.update_id = written.update_id and merged.source = written.source
),

-- A merge of the main line into a branch is about the branch, and not about what it brings.
merge_lines as (
    select source, update_id as merge_id, {{ each_match('message', literal('([^\\r\\n]+)')) }} as line
    from {{ ref('stg_updates') }}
    where
        update_id in (select brought.merge_id from brought)
        and not (
            {{ regex_matches('message', literal(from_main)) }}
            and not {{ regex_matches('message', literal(into_main)) }}
        )
),

-- A merge may list the subjects of its commits, and then each speaks for its own commit alone.
own_lines as (
    select merge_lines.source, merge_lines.merge_id, merge_lines.line
    from merge_lines
    left join brought
        on
            merge_lines.merge_id = brought.merge_id
            and regexp_extract(merge_lines.line, {{ literal('^[ *-]+(.+)') }}, 1) = brought.subject
    where brought.merge_id is null
),

suffixes as (
    select count(distinct subject) as subjects
    from commits
    where may_be_squashed and {{ regex_matches('subject', literal(suffix)) }}
    group by {{ repository_of('source') }}, regexp_extract(subject, {{ literal(suffix) }}, 2)
),

-- A pull request is squashed once. Where different commits often end in one number, people write tickets there.
habit as (
    select count(*) filter (where subjects > 1) >= greatest(3, count(*) / 10) as writes_tickets from suffixes
),

messages as (
    select
        written.commit_seq,
        case when written.may_be_squashed and not habit.writes_tickets then {{ marked }} else written.message end
            as text
    from written
    cross join habit
    union all
    -- The branch that is merged into says nothing of the commits that come in.
    select brought.commit_seq, {{ regex_replace('own_lines.line', literal(target_branch), '$1') }} as text
    from own_lines
    inner join brought on own_lines.source = brought.source and own_lines.merge_id = brought.merge_id
),

named_requests as (
    {% for host, pattern in pull_request_patterns().items() %}
        select commit_seq, '{{ host }}' as host, {{ each_match('text', literal(pattern)) }} as number
        from messages
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- Exports of several repositories may each have the number. The commit came from the one that closed nearest to it.
requests as (
    select
        commits.commit_seq,
        requests.site,
        requests.title,
        -- Templates give examples in comments.
        {{ regex_replace('requests.body', literal('(?s)<!--.*?-->'), ' ') }} as body
    from named_requests as named
    inner join commits on named.commit_seq = commits.commit_seq
    inner join {{ source('trackers', 'pull_requests') }} as requests
        on named.number = requests.number and named.host = requests.host
    where coalesce(requests.created_at < commits.landed_at + interval 1 day, true)
    qualify row_number() over (
        partition by named.commit_seq, named.host, named.number
        order by
            requests.body is null asc,
            abs({{ days_between('requests.closed_at', 'commits.landed_at') }}) asc nulls last,
            requests.updated_at desc nulls last,
            requests.imported_at desc,
            requests.site asc nulls last
    ) = 1
)

select commit_seq, text, cast(null as string) as own_site from messages
union all
select commit_seq, issue as text, cast(null as string) as own_site from commits
where issue is not null
union all
select commit_seq, title as text, site as own_site from requests
union all
select commit_seq, {{ each_match('body', literal(purpose_pattern())) }} as text, site as own_site from requests
