{# Paths here start with a slash, so that the top folder is '' and a path's depth is its count of slashes. #}

{% macro path_depth(path) -%}
    (length({{ path }}) - length(replace({{ path }}, '/', '')))
{%- endmacro %}

{# The first `depth` segments of a path. #}
{% macro path_start(path, depth) -%}
    {{ return(adapter.dispatch('path_start', 'coupdate')(path, depth)) }}
{%- endmacro %}

{% macro default__path_start(path, depth) -%}
    array_to_string(list_slice(string_split({{ path }}, '/'), 1, {{ depth }} + 1), '/')
{%- endmacro %}

{% macro spark__path_start(path, depth) -%}
    substring_index({{ path }}, '/', {{ depth }} + 1)
{%- endmacro %}

{# One row for each of 0 to `last`; use it in a select list. #}
{% macro each_up_to(last) -%}
    {{ each(('sequence' if on_spark() else 'generate_series') ~ '(0, ' ~ last ~ ')') }}
{%- endmacro %}
