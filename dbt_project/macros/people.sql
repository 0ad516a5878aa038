{# Whether a name and an address are a program's: a bot of the seed `noise_patterns`, or a coding assistant. #}
{% macro is_bot(name, email) -%}
    {%- set assistants = '^(noreply@(anthropic|openai)[.]com|(\\d+[+])?copilot@\\S*github[.]com|cursoragent@cursor[.]com|\\S+@aider[.]chat)$' -%}
    {%- set texts = {'author': name, 'identity': name ~ " || ' <' || " ~ email ~ " || '>'"} -%}
    (
        {{ regex_matches('lower(' ~ email ~ ')', literal(assistants)) }}
        {%- for noise, field, pattern in seed_rows(ref('noise_patterns'), 'noise, field, pattern', 'noise') %}
            {%- if noise == 'bot' and field in texts %}
                or {{ regex_matches('lower(' ~ texts[field] ~ ')', literal(pattern)) }}
            {%- endif %}
        {%- endfor %}
    )
{%- endmacro %}
