{# What code-maat's analyses share. #}

{# The length in days of the rolling period that counts as one change, or 0 for none. #}
{% macro period_days() -%}
    cast({{ query_variable('temporal_period', 0) }} as int)
{%- endmacro %}

{#
    One row for each `day` of a relation and each whole period that holds it. As in code-maat, a period goes by the
    last day on which anything changed in it, and periods that share that day make one changeset.
#}
{% macro rolling_periods(changes) -%}
    select day, period_end, latest_day, dense_rank() over (order by latest_day) as changeset
    from (
        select day, day + later as period_end, max(day) over (partition by day + later) as latest_day
        from (
            select
                day,
                min(day) over () as first_day,
                max(day) over () as final_day
            from {{ changes }}
            where {{ period_days() }} > 0
            group by day
        ) as days
        cross join (select cast(n as int) as later from (select {{ each(up_to(period_days())) }} as n) as numbers) as steps
        where day + later between first_day + ({{ period_days() }} - 1) and final_day
    ) as periods
{%- endmacro %}

{# A ratio of whole numbers from 0 to 1, rounded half up to two significant digits. Doubles would miss the halves. #}
{% macro two_digits(part, whole) -%}
    {%- set scale = 'cast(pow(10, 1 - floor(log10(cast(' ~ part ~ ' as double) / (' ~ whole ~ ')))) as bigint)' -%}
    case
        when ({{ part }}) = 0 then 0e0
        else {{ int_div('2 * (' ~ part ~ ') * ' ~ scale ~ ' + (' ~ whole ~ ')', '2 * (' ~ whole ~ ')') }} / cast({{ scale }} as double)
    end
{%- endmacro %}

{# For each entity the author with the most of a column of `int_maat_shares`. `tie` is 'asc' for who comes first in a log. #}
{% macro main_developer(measure, name, tie) -%}
    select entity, author as main_dev, own as {{ name }}, total as total_{{ name }}, {{ two_digits('own', 'total') }} as ownership
    from (
        select
            entity,
            author,
            {{ measure }} as own,
            cast(sum({{ measure }}) over (partition by entity) as bigint) as total,
            row_number() over (partition by entity order by coalesce({{ measure }}, 0) desc, log_order {{ tie }}, author) as place
        from {{ ref('int_maat_shares') }}
    ) as ranked
    where place = 1
{%- endmacro %}

{# The lines and revisions of `int_maat_changes`, in a select list that groups them. #}
{% macro churn() -%}
    cast(sum(added) as bigint) as added, cast(sum(deleted) as bigint) as deleted, count(distinct changeset) as commits
{%- endmacro %}
