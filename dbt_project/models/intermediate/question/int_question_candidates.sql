{#- Each signal, as a share of its best in the question, votes with this weight. -#}
{%- set signals = [
    ('int_question_history', 1.5, 'sqrt(history_telling + history_season)'),
    ('int_question_pairs', 0.5, 'sqrt(stint_share)'),
    ('int_question_folders', 0.8, 'sqrt(folder_follows + folder_follows_additions)'),
    ('int_question_source', 1.0, 'sqrt(source_mean_share + source_cosine + 0.03 * (source_includes_given + source_included_by_given))'),
    ('int_question_edit', 1.5, 'sqrt(edit_weight + edit_gone + edit_own_changed + edit_heading + about_names + about_defines + source_names_given)'),
    ('int_question_twins', 0.6, 'sqrt(twin_removed + 0.3 * twin_context + 0.3 * twin_added)'),
    ('int_question_matches', 1.5, 'text_likeness'),
    ('int_question_matches', 0.7, 'name_likeness'),
    ('int_question_precedents', 1.4, 'sqrt(about_past_words + about_past_names + about_past_updates + 0.1 * edit_past_updates)'),
] -%}

with questions as (
    select * from {{ asked('questions') }}
),

popular as (
    select as_of, file_id, sqrt(this_season + 0.2 * this_era) as score
    from {{ ref('int_activity') }}
    where popularity <= 200
),

scores as (
    select questions.question_id, popular.file_id, 0 as signal, 6e-1 as weight, popular.score
    from questions
    inner join popular on questions.as_of = popular.as_of
    {%- for model, weight, score in signals %}
        union all
        select question_id, file_id, {{ loop.index }} as signal, {{ weight }}e0 as weight, {{ score }} as score
        from {{ ref(model) }}
    {%- endfor %}
),

others as (
    select scores.*
    from scores
    left join {{ ref('int_question_seeds') }} as seeds
        on scores.question_id = seeds.question_id and scores.file_id = seeds.file_id
    where seeds.file_id is null and scores.score > 0
),

best as (
    select question_id, signal, max(score) as score
    from others
    group by question_id, signal
),

votes as (
    select others.question_id, others.file_id, sum(others.weight * others.score / best.score) as blend
    from others
    inner join best on others.question_id = best.question_id and others.signal = best.signal
    group by others.question_id, others.file_id
),

placed as (
    select *, {{ place('question_id', 'blend') }} as blend_place
    from votes
    qualify blend_place <= 100
)

select
    placed.question_id,
    placed.blend,
    placed.blend_place,
    questions.about is not null as is_described,
    files.*,
    sum(pow(placed.blend, 3)) over (partition by placed.question_id, files.folder)
    / sum(pow(placed.blend, 3)) over (partition by placed.question_id) as blend_of_folder
from placed
inner join questions on placed.question_id = questions.question_id
inner join {{ ref('int_indexed_files') }} as files on questions.as_of = files.as_of and placed.file_id = files.file_id
