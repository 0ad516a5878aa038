with questions as (
    select * from {{ asked('questions') }}
),

-- The first line says most. Lower case keeps `ReverseProxy` whole, as a file's name may.
descriptions as (
    select question_id, regexp_extract(left(about, 200), {{ literal('^[^\\n]*') }}, 0) as text, 1e0 as about
    from questions
    union all
    select question_id, lower(left(about, 80)) as text, 5e-1 as about from questions
    union all
    select question_id, left(about, 4000) as text, 25e-2 as about from questions
),

texts as (
    select question_id, text, about, 0e0 as edit, 0e0 as novel, 0e0 as missing, 0e0 as name
    from descriptions
    union all
    select
        question_id,
        term as text,
        0 as about,
        added + removed + cast(in_heading as int) as edit,
        cast(is_novel as int) as novel,
        cast(is_novel and (case when is_declared then in_source and added = 1 else is_used end) as int) as missing,
        0 as name
    from {{ ref('int_question_names') }}
    where added + removed > 0 or in_heading
    union all
    select
        question_id,
        stem || ' ' || core_name as text,
        0 as about,
        0 as edit,
        0 as novel,
        0 as missing,
        1 / sqrt(given) as name
    from {{ ref('int_question_seeds') }}
),

spelled as (
    select question_id, about, edit, novel, missing, name, {{ each(split_words('text')) }} as spelling
    from texts
),

rooted as (
    select *, {{ word_root('spelling') }} as word, 0e0 as topic from spelled
    union all
    select
        seeds.question_id,
        0 as about,
        0 as edit,
        0 as novel,
        0 as missing,
        0 as name,
        null as spelling,
        topics.word,
        topics.density * 10 / seeds.known as topic
    from {{ ref('int_question_seeds') }} as seeds
    inner join {{ ref('int_word_files') }} as topics on seeds.as_of = topics.as_of and seeds.file_id = topics.file_id
    where topics.is_topic
),

words as (
    select
        question_id,
        word,
        max(case when about > 0 then spelling end) as spelling,
        least(sum(about), 2) as about,
        ln(1 + sum(edit)) as edit,
        ln(1 + sum(novel)) as novel,
        ln(1 + sum(missing)) as missing,
        max(name) as name,
        sum(topic) as topic
    from rooted
    group by question_id, word
),

vocabulary as (
    select as_of, word, max(rarity) as rarity
    from {{ ref('int_word_files') }}
    where word in (select words.word from words)
    group by as_of, word
)

select words.*, questions.as_of
from words
inner join questions on words.question_id = questions.question_id
left join vocabulary on questions.as_of = vocabulary.as_of and words.word = vocabulary.word
qualify
    {{ place(
        'words.question_id',
        '(4 * words.about + 4 * words.name + words.edit + words.novel + 3 * words.missing + words.topic) * coalesce(vocabulary.rarity, 0.1)',
        'words.word'
    ) }} <= 40
