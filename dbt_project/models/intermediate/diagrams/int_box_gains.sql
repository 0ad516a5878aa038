{{ config(materialized='table') }}

with homes as (
    select * from {{ ref('int_box_homes') }}
),

definitions as (
    select * from {{ ref('int_class_definitions') }}
    where kind in ('method', 'field')
),

names as (
    select * from {{ ref('int_shown_names') }}
),

shown as (
    select diagram_id, box, name_key, max(likeness != 'accessor') as is_itself
    from {{ ref('int_member_matches') }}
    group by diagram_id, box, name_key
),

-- After a class was removed, one of its name that has little of the box is another class.
removals as (
    select owner_key, max(commit_seq) as commit_seq from {{ ref('int_class_losses') }}
    where is_class
    group by owner_key
),

-- The file with the class says best what sort a member is: C++ repeats a method elsewhere, without its access.
members as (
    select
        homes.diagram_id,
        homes.page,
        homes.box,
        homes.owner_key,
        definitions.name_key,
        max(definitions.name) as name,
        max_by(definitions.kind, homes.is_class) as kind,
        max_by(definitions.kind || definitions.sort, homes.is_class) as sort,
        min(definitions.first_seq) as first_seq,
        max(diagrams.last_commit_seq) as drawn_seq,
        max(diagrams.last_commit_seq between definitions.first_seq and definitions.last_seq) as was_there,
        max(
            definitions.is_present
            and (homes.fit * 2 >= homes.best_fit or coalesce(removals.commit_seq, 0) <= diagrams.last_commit_seq)
            and (homes.namesakes <= 1 or (homes.is_whole and homes.fit > 0))
        ) as is_there
    from homes
    inner join {{ ref('int_diagrams') }} as diagrams on homes.diagram_id = diagrams.diagram_id
    inner join definitions on homes.path = definitions.path and homes.owner_key = definitions.owner_key
    left join removals on homes.owner_key = removals.owner_key
    group by homes.diagram_id, homes.page, homes.box, homes.owner_key, definitions.name_key
),

-- Where two of today's classes fit as well, each may have gained something else.
clear as (
    select homes.diagram_id, homes.box
    from homes
    inner join names on homes.diagram_id = names.diagram_id and homes.box = names.box and names.position = 0
    where not names.is_partial and homes.matched_members > 0
    group by homes.diagram_id, homes.box
    having count_if(homes.is_whole and homes.is_present_class) <= 1 and max(homes.is_present_class)
),

coverage as (
    select
        members.diagram_id,
        members.page,
        members.box,
        members.sort,
        count(*) as had,
        count_if(shown.is_itself) as drawn
    from members
    inner join clear on members.diagram_id = clear.diagram_id and members.box = clear.box
    left join shown
        on members.diagram_id = shown.diagram_id and members.box = shown.box and members.name_key = shown.name_key
    where members.was_there
    group by members.diagram_id, members.page, members.box, members.sort
),

-- The author meant to show a sort of member if the box had nine in ten of them, and the diagram three in four.
meant as (
    select * from coverage
    qualify
        drawn * 10 >= had * 9
        and sum(drawn) over (partition by diagram_id, page, sort) * 4
        >= sum(had) over (partition by diagram_id, page, sort) * 3
),

-- A new name for a shown member is told of as that. A field that is named after a box may be there as an arrow.
accounted as (
    select diagram_id, box, name_key from shown
    union all
    select shown.diagram_id, shown.box, losses.successor_key as name_key
    from shown
    inner join homes on shown.diagram_id = homes.diagram_id and shown.box = homes.box
    inner join {{ ref('int_class_losses') }} as losses
        on homes.owner_key = losses.owner_key and shown.name_key = losses.name_key
    union all
    select members.diagram_id, members.box, members.name_key
    from members
    inner join names
        on members.diagram_id = names.diagram_id and members.name_key in (names.name_key, names.name_key || 's')
    where members.kind = 'field' and names.position = 0
)

select members.diagram_id, members.box, members.name, members.kind, members.first_seq
from members
inner join meant on members.diagram_id = meant.diagram_id and members.box = meant.box and members.sort = meant.sort
left join accounted
    on
        members.diagram_id = accounted.diagram_id and members.box = accounted.box
        and members.name_key = accounted.name_key
where members.is_there and members.first_seq > members.drawn_seq and accounted.name_key is null
