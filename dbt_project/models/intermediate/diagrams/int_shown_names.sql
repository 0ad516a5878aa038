{{ config(materialized='table') }}

with names as (
    select diagrams.diagram_id, diagrams.format = 'picture' as may_be_misread, names.*
    from {{ ref('int_diagrams') }} as diagrams
    inner join {{ source('drawings', 'diagram_names') }} as names on diagrams.blob_id = names.blob_id
),

classes as (
    select owner_key, max(is_present) as is_present, min(first_seq) as first_seq, max(last_seq) as last_seq
    from {{ ref('int_class_definitions') }}
    where kind = 'class'
    group by owner_key
),

titles as (
    select * from names
    where position = 0
),

-- A misread name counts only if just one class could be meant. It may also spell a class that is gone, as `IUser`
-- without its thin first letter does, so one that lived beside that class and still does comes first.
misread as (
    select titles.diagram_id, titles.box, max(classes.owner_key) as class_key
    from titles
    inner join classes on {{ may_be_misread('titles.name_key', 'classes.owner_key') }}
    left join classes as exact on titles.name_key = exact.owner_key
    where
        titles.may_be_misread
        and (classes.is_present or titles.name_key != 'i' || classes.owner_key)  -- more likely its interface
        and (
            exact.owner_key is null
            or (classes.is_present and not exact.is_present and classes.first_seq <= exact.last_seq)
        )
    group by titles.diagram_id, titles.box
    having count(*) = 1 or max(exact.owner_key) is not null
)

select names.*, titles.name as owner, coalesce(misread.class_key, classes.owner_key) as class_key
from names
inner join titles on names.diagram_id = titles.diagram_id and names.box = titles.box
left join classes on titles.name_key = classes.owner_key
left join misread on names.diagram_id = misread.diagram_id and names.box = misread.box
