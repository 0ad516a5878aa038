{# A report's scope: the period that it covers, and how it groups files and people. `reports/scope.py` sets it. #}

{% macro in_period(moment) -%}
    (
        coalesce(cast({{ moment }} as date) >= cast({{ query_variable('since', 'null') }} as date), true)
        and coalesce(cast({{ moment }} as date) <= cast({{ query_variable('until', 'null') }} as date), true)
    )
{%- endmacro %}

{# 'file', 'folder', 'repository', 'component', 'team', or 'given' for the pairs in the variable `given_groups`. #}
{% macro files_by() -%}
    {{ query_variable('files_by', "'file'") }}
{%- endmacro %}

{# 'author', 'team', or 'given' for the pairs in the variable `given_teams`. #}
{% macro people_by() -%}
    {{ query_variable('people_by', "'author'") }}
{%- endmacro %}

{% macro has_period() -%}
    ({{ query_variable('since', 'null') }} is not null or {{ query_variable('until', 'null') }} is not null)
{%- endmacro %}

{# Tests, documents, changelogs and build files change with the code, and say little of its own state. #}
{% macro is_code(role) -%}
    ({{ role }} in ('source', 'header'))
{%- endmacro %}

{# A sweeping update says little about any one of its files. #}
{% macro is_small(update) -%}
    ({{ update }}.group_size <= {{ setting('history.group_size_limit', 'int') }})
{%- endmacro %}
