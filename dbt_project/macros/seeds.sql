{#
    A seed's rows while the SQL is compiled; none before it is loaded.
    A regular expression that comes from a column is compiled again for every row, and a literal only once.
#}
{% macro seed_rows(seed, columns, order) %}
    {% if not execute or not seed.identifier or adapter.get_relation(seed.database, seed.schema, seed.identifier) is none %}
        {{ return([]) }}
    {% endif %}
    {{ return(run_query('select ' ~ columns ~ ' from ' ~ seed ~ ' order by ' ~ order).rows) }}
{% endmacro %}
