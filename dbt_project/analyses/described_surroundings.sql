-- Python stages the questions, and the file ranker's answers to them in `ranked_files`.
with ranked as {{ once() }} (
    select
        answers.*,
        files.folder,
        files.includers,
        case when files.role in ('source', 'header') then 'source' else files.role end as kind,
        answers.probability / (sum(answers.probability) over (partition by answers.question_id, kind) + 1e-9) as share
    from ranked_files as answers
    inner join {{ replaceable('int_indexed_files') }} as files on answers.file_id = files.file_id
    where files.as_of = $as_of
),

texts as (
    select question_id, split_part(about, chr(10), 1) as text, 1e0 as weight from {{ replaceable('questions') }}
    union all
    select question_id, about as text, 2e-1 as weight from {{ replaceable('questions') }}
),

words as {{ once() }} (
    select question_id, {{ word_root('spelling') }} as word, max(weight) as about
    from (select *, {{ each(split_words('text')) }} as spelling from texts) as spelled
    group by all
),

uses as {{ once() }} (
    select cue as word, update_seq, strength / norm as strength
    from {{ replaceable('int_update_cues') }}
    where not is_name and update_seq <= $as_of and cue in (select words.word from words)
),

vocabulary as (
    select uses.word, {{ rarity('count(*)', 'greatest(max(clocks.work_seq), count(*))') }} as rarity
    from uses
    inner join {{ ref('int_clocks') }} as clocks on clocks.as_of = $as_of
    group by uses.word
),

telling as (
    select words.question_id, words.word, words.about * vocabulary.rarity * vocabulary.rarity as weight
    from words
    inner join vocabulary on words.word = vocabulary.word
    qualify {{ place('words.question_id', 'weight', 'words.word') }} <= 40
),

alike as (
    select telling.question_id, uses.update_seq, sum(telling.weight * uses.strength) as likeness
    from telling
    inner join uses on telling.word = uses.word
    group by telling.question_id, uses.update_seq
    qualify {{ place('telling.question_id', 'likeness', '-uses.update_seq') }} <= 500
),

past as {{ once() }} (
    select file_id, update_seq, weight / sqrt(group_size) as weight
    from {{ replaceable('int_past') }}
    where as_of = $as_of and file_id in (select ranked.file_id from ranked)
),

-- A mean over all the file's updates, since a busy file has some on any subject. It starts with 15 unlike ones.
likeness as (
    select
        alike.question_id,
        past.file_id,
        sum(past.weight * alike.likeness * alike.likeness) / (max(totals.weight) + 15) as past_likeness
    from alike
    inner join past on alike.update_seq = past.update_seq
    inner join (select file_id, sum(weight) as weight from past group by file_id) as totals
        on past.file_id = totals.file_id
    group by alike.question_id, past.file_id
),

imported as (
    select ranked.question_id, includes.included_file_id as file_id, sum(ranked.share) as share
    from ranked
    inner join {{ replaceable('int_includes') }} as includes on ranked.file_id = includes.file_id
    where includes.as_of = $as_of and ranked.kind = 'source'
    group by ranked.question_id, includes.included_file_id
),

tested as (
    select ranked.question_id, pairs.partner_id as file_id, sum(ranked.share * pairs.cosine) as share
    from ranked
    inner join {{ replaceable('int_partners') }} as pairs on ranked.file_id = pairs.file_id
    where pairs.as_of = $as_of and ranked.kind = 'test'
    group by ranked.question_id, pairs.partner_id
)

select
    coalesce(likeness.past_likeness / max(likeness.past_likeness) over (partition by ranked.question_id), 0) as past,
    coalesce(imported.share / sqrt(ranked.includers + 1), 0) as imported,
    coalesce(tested.share, 0) as tested,
    sum(if(ranked.kind = 'source', ranked.share, 0)) over (partition by ranked.question_id, ranked.folder) as folder
from ranked
left join likeness on ranked.question_id = likeness.question_id and ranked.file_id = likeness.file_id
left join imported on ranked.question_id = imported.question_id and ranked.file_id = imported.file_id
left join tested on ranked.question_id = tested.question_id and ranked.file_id = tested.file_id
order by ranked.position
