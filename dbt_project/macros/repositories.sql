{# A warehouse's only repository is the source `git`. Each of several is `git/NAME`, and its paths start with `NAME/`. #}

{% macro from_git(source) -%}
    (left({{ source }} || '/', 4) = 'git/')
{%- endmacro %}

{# The repository's name. It is empty for the only one, and for a log. #}
{% macro repository_of(source) -%}
    (case when left({{ source }}, 4) = 'git/' then substr({{ source }}, 5) else '' end)
{%- endmacro %}
