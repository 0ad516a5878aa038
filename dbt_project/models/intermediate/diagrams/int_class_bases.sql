{{ config(materialized='table') }}

{%- set generations = 6 %}

with bases as (
    select owner_key, name_key as base_key, max(is_present) as is_present
    from {{ ref('int_class_definitions') }}
    where kind = 'base' and owner_key != name_key
    group by owner_key, name_key
),

generation_0 as (
    select distinct class_key, class_key as owner_key, true as is_present
    from {{ ref('int_shown_names') }}
    where class_key is not null
),

{% for n in range(generations) -%}
    generation_{{ n + 1 }} as {{ once() }} (
        select distinct
            heirs.class_key,
            bases.base_key as owner_key,
            heirs.is_present and bases.is_present as is_present
        from generation_{{ n }} as heirs
        inner join bases on heirs.owner_key = bases.owner_key
    ),
{% endfor %}

lineage as (
    select * from generation_0
    {% for n in range(generations) -%}
        union all
        select * from generation_{{ n + 1 }}
    {% endfor %}
)

select class_key, owner_key, max(is_present) as is_present
from lineage
group by class_key, owner_key
