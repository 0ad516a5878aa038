with compared as (
    select
        files.question_id,
        files.file_id,
        seeds.file_id as given_id,
        seeds.given,
        seeds.file_id is null as is_new,
        files.folder = seeds.folder as same_folder,
        files.extension = seeds.extension as same_extension,
        files.role = seeds.role as same_role,
        files.core_name = seeds.core_name as same_name,
        files.stem = seeds.stem as same_stem,
        least(length(files.core_name), length(seeds.core_name)) >= 3
        and (contains(files.core_name, seeds.core_name) or contains(seeds.core_name, files.core_name)) as name_within,
        contains('/' || seeds.folder || '/', '/' || files.folder || '/') or files.folder = '' as is_above,
        files.top_folder = seeds.top_folder as same_top,
        files.last_folder = seeds.last_folder as same_last,
        files.folder_files
    from {{ ref('int_question_candidates') }} as files
    inner join {{ ref('int_question_seeds') }} as seeds on files.question_id = seeds.question_id
)

select
    question_id,
    file_id,
    {%- for likeness in ('same_folder', 'same_extension', 'same_role', 'same_top', 'same_last', 'is_above') %}
        count_if({{ likeness }}) / max(given) as path_{{ likeness }},
    {%- endfor %}
    {%- for likeness in ('same_name', 'same_stem', 'name_within') %}
        least(count_if({{ likeness }}), 2) as path_{{ likeness }},
    {%- endfor %}
    least(count_if(same_name and same_last), 1) as path_sibling,
    least(count_if(same_folder), 1) / max(folder_files) as path_small_folder,
    least(count_if(same_folder and is_new), 1) as path_beside_new,
    min(case when same_name then given_id end) as why_namesake
from compared
group by question_id, file_id
