{# A value that a reader of a view may choose with DuckDB's `set variable`. Spark always uses the default. #}
{% macro query_variable(name, default) -%}
    {{ return(adapter.dispatch('query_variable', 'coupdate')(name, default)) }}
{%- endmacro %}

{% macro default__query_variable(name, default) -%}
    coalesce(getvariable('{{ name }}'), {{ default }})
{%- endmacro %}

{% macro spark__query_variable(name, default) -%}
    {{ default }}
{%- endmacro %}

{# Pairs of texts that a reader may give as a JSON array of arrays, as a query of `given` and `name`. On Spark it is empty. #}
{% macro query_pairs(variable) -%}
    {%- if on_spark() -%}
        select '' as given, '' as name where false
    {%- else -%}
        select pair[1] as given, pair[2] as name
        from (select unnest(from_json({{ query_variable(variable, "'[]'") }}, '[["varchar"]]')) as pair)
    {%- endif -%}
{%- endmacro %}
