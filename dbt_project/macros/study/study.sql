{# A column of the one request that the study's views describe. #}
{% macro requested(name) -%}
    (select request.{{ name }} from {{ ref('int_study_request') }} as request)
{%- endmacro %}

{# A seeded number that puts rows in a random order, and the same one on every engine, which hash() does not. #}
{% macro shuffled(numbers, seed) -%}
    {%- set mixed = namespace(sql='cast(' ~ seed ~ ' as bigint)') -%}
    {%- for number in numbers -%}
        {%- set term = '((' ~ mixed.sql ~ ' * 48271 + abs(cast(' ~ number ~ ' as bigint)) * 69621 + 1) % 2147483647)' -%}
        {%- set mixed.sql = '(' ~ term ~ ' * ' ~ term ~ ' % 2147483629)' -%}
    {%- endfor -%}
    {{ mixed.sql }}
{%- endmacro %}

{# A share that is 0 when there is nothing to share, as in the thesis's appendix C. #}
{% macro share_of(part, whole) -%}
    coalesce(cast({{ part }} as double) / nullif({{ whole }}, 0), 0e0)
{%- endmacro %}

{#
    A query for the (first_file_id, second_file_id) of `files` in which at least one file has the flag `chosen`, less
    those whose lists `apart` have an item in common. It takes time for the chosen files' pairs only.
#}
{% macro pairs_with(files, chosen, apart=none) %}
    select
        case when {{ comes_first('one', 'other') }} then one.file_id else other.file_id end as first_file_id,
        case when {{ comes_first('one', 'other') }} then other.file_id else one.file_id end as second_file_id
    from (select * from {{ files }} where {{ chosen }}) as one
    cross join {{ files }} as other
    where
        (one.file_id < other.file_id or not other.{{ chosen }})
        and (one.can_be_first or other.can_be_first)
        {%- if apart %}
        and not coalesce({{ lists_overlap('one.' ~ apart, 'other.' ~ apart) }}, false)
        {%- endif %}
{% endmacro %}
