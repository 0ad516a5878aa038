{#
    The syntactic attributes of table 3.2 in Sayyad Shirabad's thesis (2003), whose ISU is the first file.

    `pairs` names a relation or CTE with as_of, first_file_id and second_file_id. The query returns all its columns,
    and then `attributes`, by default all twenty. Only what those need is computed.
    It names macros with their package, so that an analyst's project can call it.
#}
{% macro pair_attributes(pairs, attributes=none) %}

{#- Most attributes count what a set of the first file shares with a set of the second. #}
{%- set counts = {
    'shared_includes': ('included', 'included'),
    'directly_includes_you': ('included', 'itself'),
    'directly_includes_me': ('itself', 'included'),
    'transitively_includes_you': ('included_beyond', 'itself'),
    'transitively_includes_me': ('itself', 'included_beyond'),
    'files_including_us': ('includers', 'includers'),
    'shared_types': ('types', 'types'),
    'shared_data': ('data', 'data'),
    'direct_referred_defined': ('direct', 'defined'),
    'fsrrg_referred_defined': ('fsrrg', 'defined'),
    'defined_direct_referred': ('defined', 'direct'),
    'defined_fsrrg_referred': ('defined', 'fsrrg'),
    'shared_direct_routines': ('direct', 'direct'),
    'shared_routines': ('referred', 'referred'),
    'shared_fsrrg_nodes': ('fsrrg', 'fsrrg'),
} %}
{%- set of_names = {
    'common_prefix_length': coupdate.common_prefix_length('one.name', 'other.name'),
    'same_name': 'one.stem = other.stem',
    'first_extension': 'one.extension',
    'second_extension': 'other.extension',
    'same_extension': 'one.extension = other.extension',
} %}
{#- Sets that are compared with each other number their items together. #}
{%- set universes = {
    'files': ['itself', 'included', 'included_beyond', 'includers'],
    'types': ['types'],
    'data': ['data'],
    'routines': ['defined', 'direct', 'referred', 'fsrrg'],
} %}

{%- set attributes = attributes or (counts | list) + (of_names | list) %}
{%- set needed = [] %}
{%- for attribute in attributes %}
    {%- if attribute not in counts and attribute not in of_names %}
        {{ exceptions.raise_compiler_error('pair_attributes has no attribute ' ~ attribute) }}
    {%- endif %}
    {%- do needed.extend(counts.get(attribute, [])) %}
{%- endfor %}
{%- set used = {} %}
{%- for universe, members in universes.items() if members | select('in', needed) | list %}
    {%- do used.update({universe: members | select('in', needed) | list}) %}
{%- endfor %}

with

asked_files as (
    select as_of, first_file_id as file_id from {{ pairs }}
    union
    select as_of, second_file_id as file_id from {{ pairs }}
),

{{ coupdate.reference_sets() }},

{% for universe, members in used.items() %}
{{ universe }}_items as (
    {%- for member in members %}
    select items.as_of, items.file_id, items.item, {{ loop.index }} as member
    from set_{{ member }} as items
    inner join asked_files on items.as_of = asked_files.as_of and items.file_id = asked_files.file_id
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

{{ universe }}_numbers as (
    select
        as_of,
        item,
        {{ coupdate.set_member(
            'row_number() over (partition by as_of order by item) - 1', 'count(*) over (partition by as_of)'
        ) }} as number
    from {{ universe }}_items
    group by as_of, item
    -- What one file alone has, no pair shares.
    having min(file_id) < max(file_id)
),

{{ universe }}_sets as (
    select
        items.as_of,
        items.file_id
        {%- for member in members %},
        {{ coupdate.set_of('case when items.member = ' ~ loop.index ~ ' then numbers.number end') }} as {{ member }}
        {%- endfor %}
    from {{ universe }}_items as items
    inner join {{ universe }}_numbers as numbers on items.as_of = numbers.as_of and items.item = numbers.item
    group by items.as_of, items.file_id
),
{% endfor %}

described_files as (
    select
        files.as_of,
        files.file_id,
        files.name,
        files.stem,
        files.extension
        {%- for universe, members in used.items() %}{% for member in members %},
        {{ universe }}_sets.{{ member }}
        {%- endfor %}{% endfor %}
    from {{ ref('int_snapshot_files') }} as files
    {%- for universe in used %}
    left join {{ universe }}_sets on files.as_of = {{ universe }}_sets.as_of and files.file_id = {{ universe }}_sets.file_id
    {%- endfor %}
)

select
    asked.*
    {%- for attribute in attributes %},
    {% if attribute in counts -%}
        {{ coupdate.count_shared('one.' ~ counts[attribute][0], 'other.' ~ counts[attribute][1]) }}
        {{- ' > 0' if 'itself' in counts[attribute] }}
    {%- else -%}
        {{ of_names[attribute] }}
    {%- endif %} as {{ attribute }}
    {%- endfor %}
from {{ pairs }} as asked
left join described_files as one on asked.as_of = one.as_of and asked.first_file_id = one.file_id
left join described_files as other on asked.as_of = other.as_of and asked.second_file_id = other.file_id

{% endmacro %}
