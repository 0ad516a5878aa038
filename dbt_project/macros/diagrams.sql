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

{# The extensions of the files that a class diagram may show, as a list for `in`. #}
{% macro code_extensions() -%}
    {{ (
        'c', 'cc', 'cpp', 'cxx', 'h', 'hh', 'hpp', 'hxx', 'm', 'mm', 'cs', 'vb', 'fs', 'java', 'kt', 'scala', 'groovy',
        'clj', 'go', 'rs', 'swift', 'dart', 'zig', 'd', 'py', 'pyi', 'rb', 'php', 'pl', 'pm', 'lua', 'r', 'jl', 'js',
        'jsx', 'mjs', 'cjs', 'ts', 'tsx', 'vue', 'svelte', 'pas', 'pp', 'dpr', 'adb', 'ads', 'f90', 'ex', 'exs', 'erl',
        'hs', 'ml', 'sql', 'proto', 'idl'
    ) }}
{%- endmacro %}

{# Whether text from a picture may be this key with one letter misread. A getter is not its setter. #}
{% macro may_be_misread(seen, key) -%}
    (
        length({{ key }}) >= 4 and abs(length({{ seen }}) - length({{ key }})) <= 1
        and levenshtein({{ seen }}, {{ key }}) = 1
        and substr({{ seen }}, 1, 3) || substr({{ key }}, 1, 3) not in ('getset', 'setget')
    )
{%- endmacro %}

{# A count in words with its noun, such as `four methods`. Null for none. #}
{% macro counted(count, noun) -%}
    case
        {%- for word in 'one two three four five six seven eight nine'.split() %}
        when {{ count }} = {{ loop.index }} then '{{ word }} {{ noun }}{{ 's' if not loop.first }}'
        {%- endfor %}
        when {{ count }} > 9 then cast({{ count }} as string) || ' {{ noun }}s'
    end
{%- endmacro %}

{% macro list_as_text(list, separator) -%}
    {{ 'array_join' if on_spark() else 'array_to_string' }}({{ list }}, {{ literal(separator) }})
{%- endmacro %}
