{# A whole number that a reader of a view may choose with DuckDB's `set variable`. Spark always uses the default. #}
{% macro query_variable(name, default) -%}
    {{ return(adapter.dispatch('query_variable', 'coupdate')(name, default)) }}
{%- endmacro %}

{% macro default__query_variable(name, default) -%}
    coalesce(getvariable('{{ name }}'), {{ default }})
{%- endmacro %}

{% macro spark__query_variable(name, default) -%}
    {{ default }}
{%- endmacro %}
