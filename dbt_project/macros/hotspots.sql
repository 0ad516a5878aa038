{# The measures of a hotspot, for each value of the `keys` in a `relation` that also has an `update_seq`. #}
{% macro fixes_by(keys, relation) -%}
    select
        {% for key in keys %}changed.{{ key }}, {% endfor %}
        count(distinct case when judged.is_fix then judged.update_seq end) as bug_fixes,
        nullif(count(distinct cited.issue_key), 0) as bugs,
        count(distinct judged.update_seq) as updates,
        cast(count(distinct case when judged.is_fix then judged.update_seq end) as double)
        / nullif(count(distinct case when judged.is_covered then judged.update_seq end), 0) as fix_share,
        max(case when judged.is_fix then judged.updated_at end) as last_fixed_at,
        count(distinct case when judged.is_covered then judged.update_seq end) as covered_updates,
        max(judged.evidence) as evidence
    from {{ relation }} as changed
    inner join {{ ref('int_update_fixes') }} as judged on changed.update_seq = judged.update_seq
    left join {{ ref('int_bug_fixes') }} as cited on judged.update_seq = cited.update_seq and judged.evidence = 'issues'
    group by {% for key in keys %}changed.{{ key }}{{ ', ' if not loop.last }}{% endfor %}
    having bool_or(judged.is_fix)
{%- endmacro %}
