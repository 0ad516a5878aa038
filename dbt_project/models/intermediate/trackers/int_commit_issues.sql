{{ config(materialized='table') }}

{# Work on the last issues of an export goes on for a while after it was made. #}
{% set days_of_aftermath = 180 %}

with trackers as (
    select * from {{ ref('int_trackers') }}
),

issues as (
    select
        issue_key,
        tracker,
        upper(issue_id) as issue_id,
        case when issue_key = issue_id then substring(issue_id, length(tracker) + 2) end as key_number,
        created_at,
        greatest(created_at, updated_at, closed_at) as active_at
    from {{ ref('stg_issues') }}
),

commits as (
    select
        commit_seq,
        source,
        update_id,
        issue,
        least(updated_at, landed_at) as written_at,
        -- Some logs give only the day, and the issue may be from that morning.
        case when landed_at = date_trunc('day', landed_at) then landed_at + interval 86399 second else landed_at end
        + interval 1 hour * coalesce({{ setting('imports.clock_slack_hours', 'int') }}, 0) as latest_at
    from {{ ref('int_commits') }}
    where exists (select 1 from trackers)
),

-- A pull request's bare numbers mean its own repository's issues, if an export has those.
texts as (
    select
        commit_seq,
        text,
        case when own_site in (select trackers.site from trackers) then own_site end as own_site
    from {{ ref('int_citing_texts') }}
),

patterns as (
    select tracker as only_tracker, pattern from trackers
    where pattern is not null
    union all
    select cast(null as string) as only_tracker, general.value as pattern
    from {{ setting_values('imports.issue_pattern') }} as general
),

found as (
    {% for kind, pattern in citation_patterns().items() %}
        select
            commit_seq,
            '{{ kind }}' as kind,
            cast(null as string) as only_tracker,
            own_site,
            {{ each_match('text', literal(pattern)) }} as cited
        from texts
        union all
    {% endfor %}
    select
        texts.commit_seq,
        'pattern' as kind,
        patterns.only_tracker,
        texts.own_site,
        -- A user's pattern sees a suffix as it was written.
        {{ each_match("replace(texts.text, '(#!', '(#')", 'patterns.pattern') }} as cited
    from texts
    cross join patterns
    union all
    select
        commit_seq,
        'column' as kind,
        cast(null as string) as only_tracker,
        cast(null as string) as own_site,
        {{ each_match('issue', literal('#?([^\\s,;]+)')) }} as cited
    from commits
),

citations as (
    select distinct
        commit_seq,
        kind,
        only_tracker,
        upper(case when kind in ('address', 'project') then regexp_extract(cited, '[0-9]+$', 0) else cited end)
            as issue_id,
        case
            when kind = 'address'
                then lower(regexp_extract(cited, '^(.+?)(/-)?/(_workitems/edit/|[^/]+[/=])[0-9]+$', 1))
            when kind = 'project' then lower(split_part(cited, '#', 1))
            when kind = 'number' then own_site
        end as site
    from found
    where cited != ''
),

-- For an export that does not give its address, the site that the history cites most stands in.
home_site as (
    select site from citations
    where kind = 'address'
    group by site
    having count(*) * 2 > (select count_if(every_site.kind = 'address') from citations as every_site)
),

-- The names before a number, as in app#12, other than words such as `fixes`.
cited_names as (
    select split_part(cited, '#', 1) as site
    from found
    where
        kind = 'project'
        and {{ regex_matches('cited', literal('^[a-z][a-z0-9_.-]{2,}#')) }}
        and not {{ regex_matches('cited', literal('^(pkcs|request|comment)#|' ~ citation_patterns()['number'])) }}
),

known_sites as (
    select site, is_remote from {{ source('trackers', 'own_sites') }}
    union all
    select lower(coalesce(site, tracker)) as site, site is not null as is_remote from trackers
),

-- Where nothing says what the project is called, the name that the history cites most stands in.
own_sites as (
    select site from {{ source('trackers', 'own_sites') }}
    union all
    select site from cited_names
    where
        not exists (select 1 from home_site)
        and not exists (
            select 1 from known_sites
            where known_sites.is_remote or known_sites.site in (select every_name.site from cited_names as every_name)
        )
    group by site
    having count(*) * 2 > (select count(all_names.site) from cited_names as all_names)
),

own_names as (
    select site as name from own_sites
    union distinct
    select regexp_extract(site, '[^/]+$', 0) as name from own_sites
),

-- Of several repositories, the one that a tracker is named after.
owners as (
    select distinct trackers.tracker, sites.source
    from trackers
    inner join {{ source('trackers', 'own_sites') }} as sites
        on
            regexp_extract(lower(coalesce(trackers.site, trackers.tracker)), '[^/]+$', 0)
            = regexp_extract(sites.site, '[^/]+$', 0)
    where sites.source != 'git'
),

same_id as (
    select citations.*, issues.issue_key, issues.tracker, issues.created_at, issues.active_at
    from citations
    inner join issues on citations.issue_id = issues.issue_id
    union all
    select citations.*, issues.issue_key, issues.tracker, issues.created_at, issues.active_at
    from citations
    inner join issues on citations.issue_id = issues.key_number and citations.only_tracker = issues.tracker
),

candidates as (
    select
        same_id.*,
        commits.update_id,
        commits.written_at,
        trackers.has_set_end,
        coalesce(commits.written_at < trackers.period_end, true) as in_period,
        -- A key, a known address or the log's own column means this tracker at any time; a bare number does not.
        same_id.kind in ('key', 'column') or (same_id.site is not null and trackers.site is not null) as is_certain,
        coalesce(same_id.kind = 'azure' and trackers.host = 'azure-devops', false)
        or (same_id.site is not null and trackers.site is not null) as is_meant
    from same_id
    inner join trackers on same_id.tracker = trackers.tracker
    inner join commits on same_id.commit_seq = commits.commit_seq
    left join home_site on true
    left join own_names on same_id.site = own_names.name
    left join owners on same_id.tracker = owners.tracker and commits.source = owners.source
    where
        coalesce(commits.latest_at >= greatest(same_id.created_at, trackers.period_start), true)
        and case
            when same_id.only_tracker is not null then same_id.only_tracker = trackers.tracker
            when same_id.kind = 'column' then true
            when trackers.pattern is not null then false
            -- Each repository counts its own issues from 1.
            when
                same_id.kind in ('number', 'suffix', 'github') and same_id.site is null and owners.source is null
                and same_id.tracker in (select every_owner.tracker from owners as every_owner)
                then false
            when same_id.kind = 'github' then trackers.host = 'github'
            when same_id.kind = 'azure' then coalesce(trackers.host, '') not in ('github', 'gitlab')
            -- GitHub gives no issue the number of a pull request, and GitLab writes no suffix.
            when same_id.kind = 'suffix' then trackers.host in ('github', 'gitlab')
            when same_id.site is null or same_id.site = lower(trackers.tracker) then true
            when trackers.site is not null
                then right('/' || trackers.site, length(same_id.site) + 1) = '/' || same_id.site
            else
                own_names.name is not null
                or right('/' || home_site.site, length(same_id.site) + 1) = '/' || same_id.site
                or regexp_extract(same_id.site, '/([^/]+)$', 1) = lower(trackers.tracker)
                or instr('.' || same_id.site, '.' || lower(trackers.tracker) || '.') > 0
        end
),

-- Where two trackers have the number, it means the one in use, and then the newer issue.
chosen as (
    select commit_seq, update_id, issue_key
    from candidates
    where
        in_period
        or (not has_set_end and (is_certain or written_at < active_at + interval {{ days_of_aftermath }} day))
    qualify row_number() over (
        partition by commit_seq, kind, only_tracker, site, issue_id
        order by is_meant desc, in_period desc, created_at desc nulls last, tracker asc
    ) = 1
)

select distinct commit_seq, update_id, issue_key from chosen
