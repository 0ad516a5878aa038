{{ config(materialized='table') }}

with members as (
    select * from {{ ref('int_shown_names') }}
    where position > 0 and not is_universal
),

-- A getter stands for a property, and the reverse. Only a definition, not a use, can be meant so loosely.
compared as (
    select
        members.diagram_id,
        members.box,
        members.position,
        definitions.*,
        definitions.owner_key != members.class_key as is_inherited,
        definitions.is_present and lineage.is_present as is_had,
        case
            when members.name_key = definitions.name_key then 'same'
            when definitions.kind = 'use' then null
            when
                members.property_key = definitions.property_key
                and members.property_key in (members.name_key, definitions.name_key) then 'accessor'
            when members.may_be_misread and {{ may_be_misread('members.name_key', 'definitions.name_key') }}
                then 'misread'
        end as likeness
    from members
    inner join {{ ref('int_class_bases') }} as lineage on members.class_key = lineage.class_key
    inner join {{ ref('int_class_definitions') }} as definitions on lineage.owner_key = definitions.owner_key
    where definitions.kind in ('method', 'field') or (definitions.kind = 'use' and definitions.is_present)
)

select * from compared
where likeness is not null
