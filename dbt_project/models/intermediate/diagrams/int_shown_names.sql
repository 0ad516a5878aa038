{{ config(materialized='table') }}

with names as (
    select diagrams.diagram_id, diagrams.format = 'picture' as may_be_misread, names.*
    from {{ ref('int_diagrams') }} as diagrams
    inner join {{ source('drawings', 'diagram_names') }} as names on diagrams.blob_id = names.blob_id
),

classes as (
    select distinct owner_key from {{ ref('int_class_definitions') }}
    where kind = 'class'
),

titles as (
    select * from names
    where position = 0
),

-- A misread name counts only if just one class could be meant.
resolved as (
    select titles.diagram_id, titles.box, classes.owner_key as class_key
    from titles
    inner join classes on titles.name_key = classes.owner_key
    union all
    select titles.diagram_id, titles.box, max(classes.owner_key) as class_key
    from titles
    inner join classes on {{ may_be_misread('titles.name_key', 'classes.owner_key') }}
    where titles.may_be_misread and titles.name_key not in (select exact.owner_key from classes as exact)
    group by titles.diagram_id, titles.box
    having count(*) = 1
)

select names.*, titles.name as owner, resolved.class_key
from names
inner join titles on names.diagram_id = titles.diagram_id and names.box = titles.box
left join resolved on names.diagram_id = resolved.diagram_id and names.box = resolved.box
