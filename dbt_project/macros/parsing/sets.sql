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

{#
    Spark's recursion cannot drop what it has seen, so each file searches the graph breadth first, in one expression.
    Spark scans a map to find a key, hence a map of small maps.
#}
{% macro spark__reachable(starts, edges) -%}
    {%- set successors = 'coalesce(graphs.graph[node div 128][node], array())' -%}
    with

    nodes as (select as_of, node, collect_set(next_node) as successors from {{ edges }} group by as_of, node),

    pages as (
        select as_of, node div 128 as page, count(*) as nodes, map_from_entries(collect_list((node, successors))) as entries
        from nodes
        group by as_of, node div 128
    ),

    graphs as (
        select as_of, sum(nodes) as nodes, map_from_entries(collect_list((page, entries))) as graph
        from pages
        group by as_of
    ),

    origins as (select as_of, file_id, collect_set(node) as nodes from {{ starts }} group by as_of, file_id)

    select
        origins.as_of,
        origins.file_id,
        explode_outer(aggregate(
            sequence(0, coalesce(graphs.nodes, 0)),
            named_struct('seen', slice(origins.nodes, 1, 0), 'frontier', origins.nodes),
            (search, step) -> if(size(search.frontier) = 0, search, named_struct(
                'seen', search.seen || search.frontier,
                'frontier', array_except(
                    flatten(transform(search.frontier, node -> {{ successors }})), search.seen || search.frontier
                )
            )),
            search -> search.seen || search.frontier
        )) as node
    from origins
    left join graphs on origins.as_of = graphs.as_of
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
