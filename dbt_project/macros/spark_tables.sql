{#
    Spark plans and runs a copy of a CTE for each reference to it, so a model whose steps reuse each other grows
    exponentially. Here each reused step that combines relations is first stored, and the model then reads it.
#}
{% macro spark__create_table_as(temporary, relation, sql, language='sql') -%}
    {%- set text_or_comment = "'(?:[^'\\\\]|\\\\.)*'|--[^\\n]*" -%}
    {%- set brackets = modules.re.finditer('(?is)' ~ text_or_comment ~ '|\\b(\\w+)\\s+as\\s*\\((?=\\s*(?:select|with|--))|[()]', sql) -%}
    {%- set done = namespace(sql='', until=0) -%}
    {#- For each open bracket, its CTE's name if it has one, and where in `done.sql` its content starts. -#}
    {%- set open = [] -%}
    {%- for found in brackets if found.group(0)[0] not in "'-" -%}
        {%- set done.sql = done.sql ~ sql[done.until:found.end()] -%}
        {%- set done.until = found.end() -%}
        {%- if found.group(0) != ')' -%}
            {%- do open.append((found.group(1), done.sql | length)) -%}
        {%- else -%}
            {%- set name, start = open.pop() -%}
            {%- set around = open | map('first') | reverse | list -%}
            {%- if name and none not in around and is_worth_storing(name, done.sql[start:], sql[done.until:]) -%}
                {%- set step = relation ~ '__step_' ~ loop.index -%}
                {%- do run_query('drop table if exists ' ~ step) -%}
                {%- do run_query(parquet_table(step, done.sql ~ ' select * from ' ~ ([name] + around) | join(') select * from '))) -%}
                {%- set done.sql = done.sql[:start] ~ 'select * from ' ~ step ~ ')' -%}
            {%- endif -%}
        {%- endif -%}
    {%- endfor -%}
    {{ parquet_table(relation, done.sql ~ sql[done.until:]) }}
{%- endmacro %}

{% macro is_worth_storing(name, body, rest) %}
    {% set uses = modules.re.findall('\\b(?:from|join)\\s+' ~ name ~ '\\b', rest) | length %}
    {{ return(uses > 1 and modules.re.search('\\b(join|union|exists|in \\(select)\\b', body) is not none) }}
{% endmacro %}

{% macro parquet_table(name, query) -%}
    create table {{ name }} using parquet as {{ query }}
{%- endmacro %}
