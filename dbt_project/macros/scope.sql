{# A report's scope: the period that it covers, and how it groups files and people. `reports/scope.py` sets it. #}

{% macro in_period(moment) -%}
    (
        coalesce(cast({{ moment }} as date) >= cast({{ query_variable('since', 'null') }} as date), true)
        and coalesce(cast({{ moment }} as date) <= cast({{ query_variable('until', 'null') }} as date), true)
    )
{%- endmacro %}

{# 'file', 'folder', 'component', 'team', or 'given' for the pairs in the variable `given_groups`. #}
{% macro files_by() -%}
    {{ query_variable('files_by', "'file'") }}
{%- endmacro %}

{# 'author', 'team', or 'given' for the pairs in the variable `given_teams`. #}
{% macro people_by() -%}
    {{ query_variable('people_by', "'author'") }}
{%- endmacro %}
