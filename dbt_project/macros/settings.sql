{# A setting of coupdate.toml as a scalar, null when unset. #}
{% macro setting(name, type='string') -%}
    (select cast(max(setting.value) as {{ type }}) from {{ source('core', 'settings') }} as setting where setting.name = '{{ name }}')
{%- endmacro %}

{# A list setting as a subquery with one column, `value`. #}
{% macro setting_values(name) -%}
    (select setting.value from {{ source('core', 'settings') }} as setting where setting.name = '{{ name }}')
{%- endmacro %}
