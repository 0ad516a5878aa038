{%- set blocks = (
    'history', 'pairs', 'stints', 'folders', 'source', 'edit', 'twins', 'text', 'precedents', 'echoes', 'paths'
) -%}

with spoken as (
    select question_id, {{ regex_replace('lower(left(about, 400))', "'[^a-z0-9]'", '') }} as letters
    from {{ asked('questions') }}
)

select
    candidates.question_id,
    candidates.file_id,
    candidates.path as why_path,
    candidates.blend,
    candidates.blend_of_folder,
    activity.updates as file_updates,
    activity.this_week as file_week,
    activity.this_season as file_season,
    activity.this_era as file_era,
    activity.led as file_led,
    activity.alone as file_alone,
    1 / ln(activity.last_age + 3) as file_recency,
    1 / ln(activity.first_age + 3) as file_youth,
    files.tokens as file_tokens,
    files.definitions as file_definitions,
    files.includers as file_includers,
    files.folder_files as file_neighbours,
    {%- for role in ('source', 'header', 'test', 'doc', 'changelog', 'build', 'generated', 'vendored') %}
        files.role = '{{ role }}' as role_{{ role }},
    {%- endfor %}
    length(files.core_name) >= 3 and contains(spoken.letters, files.core_name) as about_spells_name,
    length(files.folder) >= 3
    and contains(spoken.letters, lower(split_part(files.folder, '/', -1))) as about_spells_folder,
    contains(candidates.about, files.stem || '.' || files.extension) as about_spells_file,
    {%- for block in blocks %}
        of_{{ block }}.* {{ without('question_id, file_id') }},
    {%- endfor %}
    traits.* {{ without('question_id') }}
from {{ ref('int_question_candidates') }} as candidates
inner join
    {{ ref('int_indexed_files') }} as files
    on candidates.as_of = files.as_of and candidates.file_id = files.file_id
inner join spoken on candidates.question_id = spoken.question_id
left join {{ ref('int_activity') }} as activity
    on candidates.as_of = activity.as_of and candidates.file_id = activity.file_id
{%- for block in blocks %}
    left join {{ ref('int_question_' ~ block) }} as of_{{ block }}
        on candidates.question_id = of_{{ block }}.question_id and candidates.file_id = of_{{ block }}.file_id
{%- endfor %}
left join {{ ref('int_question_traits') }} as traits on candidates.question_id = traits.question_id
