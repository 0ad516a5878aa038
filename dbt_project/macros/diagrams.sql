{# One row for each folder above a path, from the root (the empty name) down; use it in a select list. #}
{% macro each_folder_above(path) -%}
    {{ return(adapter.dispatch('each_folder_above', 'coupdate')(path)) }}
{%- endmacro %}

{% macro default__each_folder_above(path) -%}
    unnest([array_to_string(split({{ path }}, '/')[:n], '/') for n in range(len(split({{ path }}, '/')))])
{%- endmacro %}

{% macro spark__each_folder_above(path) -%}
    explode(transform(sequence(0, size(split({{ path }}, '/')) - 1), n -> substring_index({{ path }}, '/', n)))
{%- endmacro %}
