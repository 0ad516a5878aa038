{#
    CTEs that end in `re_exported`: each importer with the files from which the names that it takes really come.
    A file offers a name of another by that name, or with `*` all that the other defines or offers in turn.
#}
{% macro re_exported(resolved, places, blobs, symbols, longest_chain=3) -%}
passed as (
    select
        links.as_of, links.file_id, links.included_file_id, named.anchor, named.spelled as name
    from {{ resolved }} as links
    inner join {{ places }} as named
        on links.as_of = named.as_of and links.file_id = named.file_id and links.written = named.written
    where named.anchor in ('takes', 'offers')
),

sought_0 as (
    select as_of, file_id, included_file_id, name from passed
    where anchor = 'takes'
),

{% for step in range(longest_chain) -%}
sought_{{ step + 1 }} as (
    select distinct sought.as_of, sought.file_id, passed.included_file_id, sought.name, passed.name != '*' as is_named
    from sought_{{ step }} as sought
    inner join passed on sought.as_of = passed.as_of and sought.included_file_id = passed.file_id
    where passed.anchor = 'offers' and passed.name in ('*', sought.name)
),

{% endfor -%}
reached as (
    {%- for step in range(longest_chain) %}
    select * from sought_{{ step + 1 }} {{ 'union all' if not loop.last }}
    {%- endfor %}
),

re_exported as (
    select reached.as_of, reached.file_id, reached.included_file_id
    from reached
    inner join {{ blobs }} as homes on reached.as_of = homes.as_of and reached.included_file_id = homes.file_id
    left join {{ symbols }} as defined
        on homes.blob_key = defined.blob_key and reached.name = defined.name and defined.role = 'definition'
    where reached.is_named or defined.name is not null
)
{%- endmacro %}
