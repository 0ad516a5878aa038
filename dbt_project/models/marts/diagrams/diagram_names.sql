{{ config(materialized='table') }}

{%- set most_listed = 5 %}

with names as (
    select * from {{ ref('int_shown_names') }}
),

fates as (
    select * from {{ ref('int_shown_fates') }}
),

gains as (
    select *, row_number() over (partition by diagram_id, box order by first_seq, name) as place
    from {{ ref('int_box_gains') }}
),

listed as (
    select diagram_id, box, {{ sorted_list("'`' || name || '`'") }} as names from gains
    where place <= {{ most_listed }}
    group by diagram_id, box
),

counts as (
    select
        diagram_id,
        box,
        count_if(kind = 'method') as methods,
        count_if(kind = 'field') as fields,
        min(first_seq) as first_seq
    from gains
    group by diagram_id, box
),

grown as (
    select
        counts.diagram_id,
        counts.box,
        commits.update_id as commit_id,
        concat_ws(' and ', {{ counted('counts.methods', 'method') }}, {{ counted('counts.fields', 'field') }})
        || ': ' || {{ list_as_text('listed.names', ', ') }}
        || case when counts.methods + counts.fields > {{ most_listed }} then ' and more' else '' end as gained
    from counts
    inner join listed on counts.diagram_id = listed.diagram_id and counts.box = listed.box
    left join {{ ref('int_commits') }} as commits on counts.first_seq = commits.commit_seq
),

evidence as (
    select diagram_id, box, max(matched_members) as matched_members from {{ ref('int_box_homes') }}
    group by diagram_id, box
),

-- A name alone that left the code before the diagram came is more likely another thing's name.
-- The members of a class that is gone are not told of one by one.
judged as (
    select
        diagrams.diagram,
        names.*,
        case
            when names.may_be_misread and fates.likeness != 'accessor' then fates.name else names.name
        end as meant_name,
        case when fates.likeness = 'accessor' then fates.name end as accessed,
        case when names.may_be_misread then coalesce(classes.name, names.owner) else names.owner end as meant_owner,
        fates.path as file,
        fates.line as file_line,
        fates.successor,
        coalesce(grown.commit_id, fates.commit_id) as commit_id,
        grown.gained,
        case
            when grown.gained is not null then 'grown'
            when names.position > 0 and coalesce(classes.status, '') != 'current' then 'unknown'
            when names.is_universal then 'current'
            when evidence.matched_members = 0 and fates.commit_seq <= diagrams.first_commit_seq then 'unknown'
            else coalesce(fates.status, 'unknown')
        end as status
    from names
    inner join {{ ref('int_diagrams') }} as diagrams on names.diagram_id = diagrams.diagram_id
    left join fates on names.diagram_id = fates.diagram_id and names.box = fates.box and names.position = fates.position
    left join fates as classes
        on names.diagram_id = classes.diagram_id and names.box = classes.box and classes.position = 0
    left join evidence on names.diagram_id = evidence.diagram_id and names.box = evidence.box
    left join grown on names.diagram_id = grown.diagram_id and names.box = grown.box and names.position = 0
)

select
    diagram_id,
    diagram,
    box,
    position,
    kind,
    case when position > 0 then meant_owner end as owner,
    meant_name as name,
    status,
    case
        when status = 'grown' then '`' || meant_name || '` has gained ' || gained
        when status in ('renamed', 'removed')
            then
                'shows `' || case when position > 0 then meant_owner || '.' else '' end || meant_name
                || coalesce('` for `' || accessed, '') || '`, which was ' || status || ' in ' || substr(commit_id, 1, 7)
                || coalesce(' (to `' || successor || '`)', '')
    end as finding,
    case when status = 'renamed' then successor end as new_name,
    case when status not in ('current', 'unknown') then commit_id end as commit_id,
    case when status != 'unknown' then file end as file,
    case when status != 'unknown' then file_line end as file_line,
    line,
    box_left,
    box_top,
    box_right,
    box_bottom
from judged
