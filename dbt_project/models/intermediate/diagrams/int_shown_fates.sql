{{ config(materialized='table') }}

{%- set harmless_bases = (
    'object', 'abc', 'abcmeta', 'metaclass', 'protocol', 'generic', 'enum', 'serializable', 'cloneable', 'comparable',
    'private', 'protected', 'virtual'
) %}

with homes as (
    select * from {{ ref('int_box_homes') }}
),

losses as (
    select * from {{ ref('int_class_losses') }}
),

lineage as (
    select * from {{ ref('int_class_bases') }}
),

-- What each name may stand for. A class is its own member 0.
candidates as (
    select
        diagram_id, box, 0 as position, path, owner_key, owner_key as name_key, 'class' as kind, name, line, '' as sort,
        first_seq, last_seq, false as is_inherited, is_present_class as is_had, 'same' as likeness, fit
    from homes
    where is_class
    union all
    select
        matches.diagram_id, matches.box, matches.position, matches.path, matches.owner_key, matches.name_key,
        matches.kind, matches.name, matches.line, matches.sort, matches.first_seq, matches.last_seq,
        matches.is_inherited, matches.is_had, matches.likeness, 0 as fit
    from {{ ref('int_member_matches') }} as matches
    inner join homes
        on
            matches.diagram_id = homes.diagram_id and matches.box = homes.box
            and (matches.is_inherited or matches.path = homes.path)
),

with_losses as (
    select
        candidates.*,
        losses.commit_seq,
        losses.commit_id,
        losses.successor,
        max(case when candidates.likeness = 'same' then candidates.last_seq end)
            over (partition by candidates.diagram_id, candidates.box, candidates.position) as last_same_seq
    from candidates
    left join losses
        on
            candidates.owner_key = losses.owner_key and candidates.name_key = losses.name_key
            and (candidates.kind = 'class') = losses.is_class and not candidates.is_had
            and candidates.last_seq < losses.commit_seq
    qualify row_number() over (
        partition by
            candidates.diagram_id, candidates.box, candidates.position, candidates.path,
            candidates.owner_key, candidates.name_key, candidates.kind
        order by losses.commit_seq
    ) = 1
),

-- The name itself comes before a loose match, unless it is gone and an accessor or a property has taken its place,
-- or a member that lived beside it could have been misread so.
chosen as (
    select * from with_losses
    qualify row_number() over (
        partition by diagram_id, box, position
        order by
            case
                when likeness = 'same' and is_had then 0
                when is_had and (likeness = 'accessor' or first_seq <= last_same_seq) then 1
                when likeness = 'same' then 2
                when is_had then 3
                else 4
            end asc,
            kind = 'use' asc, is_inherited asc, last_seq desc, fit desc, path asc, name_key asc, kind asc
    ) = 1
),

lost as (
    select distinct name from chosen
    where not is_had
),

symbols as (
    select symbols.name, symbols.role, symbols.blob_key
    from {{ source('parsing', 'blob_symbols') }} as symbols
    inner join lost on symbols.name = lost.name
    inner join {{ source('parsing', 'blob_paths') }} as paths on symbols.blob_key = paths.blob_key
    inner join {{ ref('files') }} as files on paths.path = files.path and paths.blob_id = files.blob_id
),

-- The code still has these: from a library, a macro or an alias, or in a language that is not parsed.
remaining as (
    select name, max(role != 'reference') as is_defined from symbols
    group by name
),

unparsed as (
    select distinct lower(replace(files.stem, '_', '')) as name_key
    from {{ ref('files') }} as files
    inner join {{ source('parsing', 'blobs') }} as blobs on files.blob_id = blobs.blob_id
    where blobs.state != 'parsed' and files.extension in {{ code_extensions() }}
),

-- Such a class may inherit a member that it no longer defines.
with_outside_base as (
    select distinct class_key from lineage
    where
        is_present and owner_key not in {{ harmless_bases }}
        and owner_key not in (
            select known.owner_key from {{ ref('int_class_definitions') }} as known
            where known.kind = 'class'
        )
)

select
    chosen.diagram_id,
    chosen.box,
    chosen.position,
    chosen.name,
    chosen.likeness,
    chosen.path,
    case when chosen.kind != 'use' then chosen.line end as line,
    chosen.commit_seq,
    chosen.commit_id,
    chosen.successor,
    case
        when chosen.is_had then 'current'
        when chosen.commit_seq is null then 'unknown'
        when chosen.kind = 'class' and (remaining.name is not null or unparsed.name_key is not null) then 'unknown'
        when chosen.successor is not null then 'renamed'
        when not remaining.is_defined then 'unknown'
        when
            chosen.kind != 'class' and with_outside_base.class_key is not null
            and (remaining.name is not null or chosen.sort like '%override') then 'unknown'
        else 'removed'
    end as status
from chosen
left join remaining on chosen.name = remaining.name
left join unparsed on chosen.owner_key = unparsed.name_key
left join with_outside_base on chosen.owner_key = with_outside_base.class_key
