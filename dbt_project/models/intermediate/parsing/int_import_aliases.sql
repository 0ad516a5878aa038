{{ config(materialized='ephemeral') }}

{%- set longest_chain = 4 %}
{#- As `OWN_FOLDER` in aliases.py: the target lies under the manifest in use, and not under the one that names it. #}
{%- set own_folder = '/$own' %}

with

manifests as (
    select
        blobs.as_of,
        blobs.family,
        '/' || blobs.path as full_path,
        {{ path_start("'/' || blobs.path", path_depth('blobs.path')) }} as folder,
        includes.written,
        includes.choice,
        includes.anchor,
        includes.up,
        case when includes.target = '' then '' else '/' || includes.target end as target
    from {{ ref('int_snapshot_blobs') }} as blobs
    inner join {{ ref('int_blob_includes') }} as includes on blobs.blob_key = includes.blob_key
    where includes.anchor in ('alias', 'base', 'extends')
),

settings as (
    select *, {{ path_start('folder', path_depth('folder') ~ ' - up') }} || target as location from manifests
),

-- Each manifest with itself and those that it extends. The lowest `precedence` overrides the others.
chain_0 as (
    select distinct as_of, family, folder, full_path as manifest, full_path as link, '' as precedence from settings
),

{% for step in range(longest_chain) -%}
    chain_{{ step + 1 }} as (
        select
            chain.as_of, chain.family, chain.folder, chain.manifest, settings.location as link,
            chain.precedence || cast(settings.choice as string) as precedence
        from chain_{{ step }} as chain
        inner join settings on chain.as_of = settings.as_of and chain.link = settings.full_path
        where settings.anchor = 'extends'
    ),

{% endfor -%}
chains as (
    {%- for step in range(longest_chain + 1) %}
        select * from chain_{{ step }} {{ 'union all' if not loop.last }}
    {%- endfor %}
),

in_force as (
    select
        chains.as_of, chains.family, chains.folder, chains.manifest,
        settings.written, settings.choice, settings.anchor, settings.up, settings.target,
        settings.target like '{{ own_folder }}%' as is_own,
        case
            when settings.target not like '{{ own_folder }}%' then settings.location
            else
                {{ path_start('chains.folder', path_depth('chains.folder') ~ ' - settings.up') }}
                || substr(settings.target, {{ own_folder | length + 1 }})
        end as location
    from chains
    inner join settings on chains.as_of = settings.as_of and chains.link = settings.full_path
    qualify rank() over (partition by chains.as_of, chains.manifest, settings.anchor order by chains.precedence) = 1
),

bases as (
    select * from in_force
    where anchor = 'base'
)

-- Aliases start at the base folder, if there is one, and under that any import may name a file.
select
    in_force.as_of,
    in_force.family,
    in_force.folder,
    in_force.written as pattern,
    in_force.choice,
    case
        when bases.location is null or in_force.is_own then in_force.location
        else {{ path_start('bases.location', path_depth('bases.location') ~ ' - in_force.up') }} || in_force.target
    end as location
from in_force
left join bases on in_force.as_of = bases.as_of and in_force.manifest = bases.manifest
where in_force.anchor = 'alias'
union all
select as_of, family, folder, '*' as pattern, 99 as choice, location || '/*' as location from bases
