{# What DuckDB and Spark spell differently. #}

{% macro on_spark() %}{{ return(target.type == 'spark') }}{% endmacro %}

{# Text as a literal, in which a backslash stays a backslash. #}
{% macro literal(text) -%}
    '{{ text | replace('\\', '\\\\') | replace("'", "\\'") if on_spark() else text | replace("'", "''") }}'
{%- endmacro %}

{% macro int_div(dividend, divisor) -%}
    (({{ dividend }}) {{ 'div' if on_spark() else '//' }} ({{ divisor }}))
{%- endmacro %}

{# One row for each item of an array; use it in a select list. #}
{% macro each(array) -%}
    {{ 'explode' if on_spark() else 'unnest' }}({{ array }})
{%- endmacro %}

{# In the regex macros `pattern` is an SQL expression: a column, or literal('...'). #}
{% macro regex_matches(text, pattern) -%}
    {{ 'regexp_like' if on_spark() else 'regexp_matches' }}({{ text }}, {{ pattern }})
{%- endmacro %}

{# Replaces every match. Write groups in `replacement` as $1. #}
{% macro regex_replace(text, pattern, replacement) -%}
    {%- if on_spark() -%}
        regexp_replace({{ text }}, {{ pattern }}, {{ literal(replacement) }})
    {%- else -%}
        regexp_replace({{ text }}, {{ pattern }}, {{ literal(replacement | replace('$', '\\')) }}, 'g')
    {%- endif -%}
{%- endmacro %}

{% macro days_between(earlier, later) -%}
    {%- if on_spark() -%}
        ((unix_timestamp({{ later }}) - unix_timestamp({{ earlier }})) / 86400e0)
    {%- else -%}
        ((epoch({{ later }}) - epoch({{ earlier }})) / 86400e0)
    {%- endif -%}
{%- endmacro %}

{# An aggregate: the group's values as a sorted array. #}
{% macro sorted_list(value) -%}
    {{ 'sort_array(collect_list(' if on_spark() else 'list_sort(list(' }}{{ value }}))
{%- endmacro %}

{% macro lists_overlap(one, other) -%}
    {{ 'arrays_overlap' if on_spark() else 'list_has_any' }}({{ one }}, {{ other }})
{%- endmacro %}

{# The previous value in `window` that is not null. #}
{% macro last_known(value, window) -%}
    {%- if on_spark() -%}
        lag({{ value }}) ignore nulls over {{ window }}
    {%- else -%}
        lag({{ value }} ignore nulls) over {{ window }}
    {%- endif -%}
{%- endmacro %}

{# After `*`: leave these columns out. #}
{% macro without(columns) -%}
    {{ 'except' if on_spark() else 'exclude' }} ({{ columns }})
{%- endmacro %}

{# An array of the whole numbers from 0 to below `count`, or just 0. #}
{% macro up_to(count) -%}
    {{ 'sequence(0, greatest(' ~ count ~ ' - 1, 0))' if on_spark() else 'range(greatest(' ~ count ~ ', 1))' }}
{%- endmacro %}

{# After a CTE's `as`. DuckDB would work this one out again for each reader, or for each row that joins it. #}
{% macro once() -%}
    {{ '' if on_spark() else 'materialized' }}
{%- endmacro %}
