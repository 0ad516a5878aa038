{# The rows of `relation` with the folder, name, stem, extension and role of their `path`. #}
{% macro with_path_facts(relation) -%}
    select
        located.*,
        regexp_extract(located.path, '^(.*)/', 1) as folder,
        regexp_extract(located.path, '[^/]*$', 0) as name,
        {{ regex_replace("regexp_extract(located.path, '[^/]*$', 0)", literal('(.)\\.[^.]*$'), '$1') }} as stem,
        lower(regexp_extract(located.path, {{ literal('[^/]\\.([^./]*)$') }}, 1)) as extension,
        case
            {%- for role, pattern in seed_rows(ref('path_patterns'), 'role, pattern', 'priority') %}
            when {{ regex_matches('lower(substr(located.path, coalesce(length(owners.prefix), 0) + 1))', literal(pattern)) }} then {{ literal(role) }}
            {%- endfor %}
            when true then 'source'
        end as path_role
    from {{ relation }} as located
    {#- A repository's name says nothing of a role. #}
    left join {{ source('history', 'repositories') }} as owners on split_part(located.path, '/', 1) || '/' = owners.prefix
{%- endmacro %}

{# Whether a list setting of extensions is empty or holds this one. #}
{% macro extension_allowed(extension, name) -%}
    (
        {{ setting(name) }} is null
        or {{ extension }} in (
            select {{ regex_replace('lower(allowed.value)', "'^[*.]+'", '') }} from {{ setting_values(name) }} as allowed
        )
    )
{%- endmacro %}

{# Of two rows of `files`, whether the first comes first in their pair. Both classes of pairs use this one rule. #}
{% macro comes_first(one, other) -%}
    ({{ one }}.can_be_first and ({{ one }}.path < {{ other }}.path or not {{ other }}.can_be_first))
{%- endmacro %}
