with diagrams as (
    select * from {{ ref('int_diagrams') }}
),

code as (
    select
        *,
        row_number() over (
            partition by diagram_id order by updates_together desc, updates_since desc, file asc
        ) as place
    from {{ ref('diagram_code') }}
),

extent as (
    select
        diagram_id,
        min_by(link, place) as link,
        count(*) as code_files,
        count_if(updates_since > 0) as changed_files,
        count_if(is_deleted) as deleted_files
    from code
    group by diagram_id
),

closest as (
    select diagram_id, {{ sorted_list('file') }} as code
    from code
    where place <= 5
    group by diagram_id
),

drift as (
    select
        code.diagram_id,
        count(distinct changes.update_seq) as updates_since,
        max(changes.updated_at) as code_changed_at
    from code
    inner join diagrams on code.diagram_id = diagrams.diagram_id
    inner join {{ ref('int_content_changes') }} as changes
        on code.file_id = changes.file_id and diagrams.drawn_seq < changes.update_seq
    where changes.noise is null
    group by code.diagram_id
),

tallies as (
    select
        diagram_id,
        count(*) as names,
        count_if(status != 'unknown') as matched_names,
        count_if(finding is not null) as outdated_names
    from {{ ref('diagram_names') }}
    group by diagram_id
),

-- Overloads, and a class that is drawn twice, give the same finding.
findings as (
    select diagram_id, {{ sorted_list('finding') }} as findings
    from (select distinct diagram_id, finding from {{ ref('diagram_names') }}) as said
    where finding is not null
    group by diagram_id
),

-- A diagram most of whose names were never in the code is a plan or a sketch, so nothing says that it is right.
-- Nor is one fresh that may show more than was read.
verdicts as (
    select
        tallies.*,
        case
            when tallies.outdated_names > 0 then true
            when tallies.matched_names * 2 > tallies.names and not diagrams.is_partly_read then false
        end as is_stale
    from tallies
    inner join diagrams on tallies.diagram_id = diagrams.diagram_id
)

select
    diagrams.diagram_id,
    diagrams.diagram as path,
    diagrams.kind,
    diagrams.drawn_at,
    verdicts.is_stale,
    coalesce(drift.updates_since, 0) as updates_since,
    cast(floor(greatest(0, coalesce({{ days_between('diagrams.drawn_at', 'drift.code_changed_at') }}, 0))) as int)
        as days_behind,
    coalesce(extent.code_files, 0) as code_files,
    cast(coalesce(extent.changed_files, 0) as bigint) as changed_files,
    cast(coalesce(extent.deleted_files, 0) as bigint) as deleted_files,
    extent.link,
    closest.code,
    diagrams.format,
    case when verdicts.is_stale then 'stale' when not verdicts.is_stale then 'fresh' else 'unknown' end as verdict,
    coalesce(verdicts.names, 0) as names,
    cast(coalesce(verdicts.matched_names, 0) as bigint) as matched_names,
    findings.findings
from diagrams
left join verdicts on diagrams.diagram_id = verdicts.diagram_id
left join findings on diagrams.diagram_id = findings.diagram_id
left join extent on diagrams.diagram_id = extent.diagram_id
left join closest on diagrams.diagram_id = closest.diagram_id
left join drift on diagrams.diagram_id = drift.diagram_id
