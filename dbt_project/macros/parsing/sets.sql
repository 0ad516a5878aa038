{# Sets of the numbers below `size`, and graphs. DuckDB keeps a set as bits, and Spark as an array. #}

{# What `set_of` collects for one number. #}
{% macro set_member(number, size) -%}
    {%- if coupdate.on_spark() -%}
        {{ number }}
    {%- else -%}
        set_bit(bitstring('0', cast({{ size }} as int)), cast({{ number }} as int), 1)
    {%- endif -%}
{%- endmacro %}

{# An aggregate: the set of the group's members that are not null. #}
{% macro set_of(member) -%}
    {{ 'collect_set' if coupdate.on_spark() else 'bit_or' }}({{ member }})
{%- endmacro %}

{% macro count_shared(one, other) -%}
    {{ return(adapter.dispatch('count_shared', 'coupdate')(one, other)) }}
{%- endmacro %}

{% macro default__count_shared(one, other) -%}
    cast(coalesce(bit_count({{ one }} & {{ other }}), 0) as int)
{%- endmacro %}

{% macro spark__count_shared(one, other) -%}
    greatest(size(array_intersect({{ one }}, {{ other }})), 0)
{%- endmacro %}

{#
    A query for the distinct (as_of, file_id, node) that can be reached from those of `starts`, themselves included,
    along `edges` (as_of, node, next_node). Cycles are harmless.
#}
{% macro reachable(starts, edges) -%}
    {{ return(adapter.dispatch('reachable', 'coupdate')(starts, edges)) }}
{%- endmacro %}

{% macro default__reachable(starts, edges) -%}
    with recursive reached as (
        select as_of, file_id, node from {{ starts }}
        union
        select reached.as_of, reached.file_id, edges.next_node as node
        from reached
        inner join {{ edges }} as edges on reached.as_of = edges.as_of and reached.node = edges.node
    )

    select * from reached
{%- endmacro %}

{# Spark's recursion cannot drop what it has seen, so it follows `closure_depth` edges and no more. #}
{% macro spark__reachable(starts, edges) -%}
    {%- set depth = var('closure_depth', 8) -%}
    with

    reached_0 as (select distinct as_of, file_id, node from {{ starts }})
    {%- for step in range(depth) %},

    reached_{{ step + 1 }} as (
        select distinct
            reached.as_of,
            reached.file_id,
            explode(array(reached.node, coalesce(edges.next_node, reached.node))) as node
        from reached_{{ step }} as reached
        left join {{ edges }} as edges on reached.as_of = edges.as_of and reached.node = edges.node
    )
    {%- endfor %}

    select * from reached_{{ depth }}
{%- endmacro %}

{% macro common_prefix_length(one, other) -%}
    {{ return(adapter.dispatch('common_prefix_length', 'coupdate')(one, other)) }}
{%- endmacro %}

{% macro default__common_prefix_length(one, other) -%}
    case
        when left({{ one }}, 1) = left({{ other }}, 1)
            then cast(length(list_filter(
                generate_series(1, length({{ one }})),
                lambda n: left({{ one }}, n) = left({{ other }}, n)
            )) as int)
        else 0
    end
{%- endmacro %}

{% macro spark__common_prefix_length(one, other) -%}
    case
        when left({{ one }}, 1) = left({{ other }}, 1)
            then size(filter(sequence(1, length({{ one }})), n -> left({{ one }}, n) = left({{ other }}, n)))
        else 0
    end
{%- endmacro %}
