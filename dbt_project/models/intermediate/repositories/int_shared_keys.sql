{{ config(materialized='ephemeral') }}

{#- These look like a tracker's keys, and are the names of standards and the like. #}
{%- set standards = '^(AES|A?L?GPL|BSD|CC|COVID|CP|CRC|CWE|ECMA|ES|GH|GMT|HTTP|IE|IEEE|ISO'
    ~ '|JEP|JSR|LATIN|MD|PEP|PR|RFC|RSA|SHA|SSL|TLS|UCS|UTC|UTF|WIN|WINDOWS|X86)-' %}
{%- set numbered = '(?i)(https?://\\S+/(?:issues|pull|ticket|_workitems/edit)/\\d+|[\\w&./-]*#!?\\d+|\\bgh-\\d+)\\b' %}

with texts as (
    select texts.commit_seq, commits.source, texts.text
    from {{ ref('int_citing_texts') }} as texts
    inner join {{ ref('int_commits') }} as commits on texts.commit_seq = commits.commit_seq
    where {{ repository_of('commits.source') }} != ''
),

-- A version or a CVE's number is captured whole, so that its start is not taken for a key.
tracker_keys as (
    select commit_seq, {{ each_match('text', literal('\\b([A-Z][A-Z0-9]+-\\d+(?:[.-]?\\d+)*)')) }} as issue_key
    from texts
),

citations as (
    select commit_seq, source, {{ each_match('text', literal(numbered)) }} as cited from texts
),

numbers as (
    select
        commit_seq,
        source,
        regexp_extract(cited, '[0-9]+$', 0) as number,
        {{ regex_replace(
            'lower(cited)', literal('^https?://[^/]+/|((/-)?/(issues|pull|ticket|_workitems/edit)/|#!?|^gh-)\\d+$'), ''
        ) }} as site
    from citations
),

own_names as (
    select regexp_extract(site, '[^/]+$', 0) as name, min(source) as source
    from {{ source('trackers', 'own_sites') }}
    group by regexp_extract(site, '[^/]+$', 0)
    having count(distinct source) = 1
),

-- A bare number is its own repository's. With a name before it, it is that one's, or else a tracker's that all share.
placed as (
    select
        numbers.commit_seq,
        numbers.number,
        case
            when own_names.source is not null then {{ repository_of('own_names.source') }}
            when {{ regex_matches('numbers.site', literal('^(|gh|pr|issue|refs?|' ~ closing_verbs() ~ ')$')) }}
                then {{ repository_of('numbers.source') }}
            when numbers.site = 'ab' or contains(numbers.site, '/') then numbers.site
        end as site
    from numbers
    left join own_names on regexp_extract(numbers.site, '[^/]+$', 0) = own_names.name
)

select commit_seq, issue_key
from tracker_keys
where
    {{ regex_matches('issue_key', "'^[A-Z0-9]+-[0-9]+$'") }}
    and not {{ regex_matches('issue_key', literal(standards)) }}
union distinct
select commit_seq, site || '#' || number as issue_key
from placed
where site is not null
