{# Whether an update counted as ordinary work at `as_of`. One that is reverted is ordinary until then. #}
{% macro was_ordinary(update, as_of) -%}
    ({{ update }}.is_work and coalesce({{ update }}.reverted_seq > {{ as_of }}, true))
{%- endmacro %}

{# Each row of the seed `noise_patterns`, as its kind of noise and a condition on a row of `int_commits`. #}
{% macro noise_rules(commits) %}
    {% set fields = {'author': '%s.author', 'identity': "%s.author || ' <' || %s.email || '>'"} %}
    {% set rules = [] %}
    {% for noise, field, pattern in seed_rows(ref('noise_patterns'), 'noise, field, pattern', 'noise') %}
        {% set text = 'lower(' ~ fields.get(field, '%s.subject') | replace('%s', commits) ~ ')' %}
        {% do rules.append((noise, regex_matches(text, literal(pattern)))) %}
    {% endfor %}
    {{ return(rules) }}
{% endmacro %}
