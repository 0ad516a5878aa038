with cues as (
    select * from {{ ref('int_question_cues') }}
),

uses as (
    select
        wanted.*,
        used.update_seq,
        used.strength,
        used.length,
        exp((used.update_seq - wanted.as_of) / 1500e0) + 0.1 as freshness,
        count(*) over (partition by wanted.as_of, wanted.is_name, wanted.cue) as updates
    from (select distinct as_of, is_name, cue from cues) as wanted
    inner join {{ ref('int_update_cues') }} as used on wanted.is_name = used.is_name and wanted.cue = used.cue
    where
        used.update_seq <= wanted.as_of
        and used.update_seq > wanted.as_of - case when wanted.is_name then 1000 else 50000 end
    qualify
        row_number() over (partition by wanted.as_of, wanted.is_name, wanted.cue order by used.update_seq desc) <= 60
),

weighed as (
    select
        *,
        {{ rarity('updates', 'least(as_of, case when is_name then 1000 else 50000 end)') }} as rarity,
        strength * freshness / (sum(strength * freshness) over (partition by as_of, is_name, cue) + 0.5) as share
    from uses
),

-- Which files change when an update has this cue?
followers as (
    select weighed.as_of, weighed.is_name, weighed.cue, past.file_id, sum(weighed.share * weighed.rarity) as share
    from weighed
    inner join {{ ref('int_past') }} as past
        on weighed.as_of = past.as_of and weighed.update_seq = past.update_seq
    group by weighed.as_of, weighed.is_name, weighed.cue, past.file_id
    having sum(weighed.share) > 0.0301
),

-- Which updates were most like this one as a whole?
alike as (
    select
        cues.question_id,
        weighed.as_of,
        {%- for field in ('about', 'edit') %}
            sum(cues.{{ field }} * weighed.strength * weighed.rarity * weighed.rarity / weighed.length)
            * sqrt(max(weighed.freshness)) as {{ field }},
        {%- endfor %}
        weighed.update_seq
    from cues
    inner join weighed
        on cues.as_of = weighed.as_of and cues.is_name = weighed.is_name and cues.cue = weighed.cue
    group by cues.question_id, weighed.as_of, weighed.update_seq
),

nearest as (
    select * from alike
    qualify {{ place('question_id', 'about * 4 + edit', '-update_seq') }} <= 40
),

touched as (
    select wanted.as_of, wanted.cue, edited.file_id, sum(exp((edited.update_seq - wanted.as_of) / 500e0)) as times
    from (
        select distinct as_of, cue from cues
        where is_name
    ) as wanted
    inner join {{ ref('int_edited_names') }} as edited on wanted.cue = edited.term
    where edited.update_seq <= wanted.as_of and edited.update_seq > wanted.as_of - 1000
    group by wanted.as_of, wanted.cue, edited.file_id
),

touched_shares as (
    select *, times / (sum(times) over (partition by as_of, cue) + 0.5) as share
    from touched
),

votes as (
    select
        cues.question_id, followers.file_id, case when cues.is_name then 'names' else 'words' end as kind,
        cues.about * followers.share as about, cues.edit * followers.share as edit, null as update_seq
    from cues
    inner join followers
        on cues.as_of = followers.as_of and cues.is_name = followers.is_name and cues.cue = followers.cue
    union all
    select
        nearest.question_id, past.file_id, 'updates' as kind,
        16 * nearest.about * nearest.about / sqrt(past.group_size) as about,
        nearest.edit * nearest.edit / sqrt(past.group_size) as edit,
        nearest.update_seq
    from nearest
    inner join {{ ref('int_past') }} as past
        on nearest.as_of = past.as_of and nearest.update_seq = past.update_seq
    union all
    select
        cues.question_id,
        shares.file_id,
        'edits' as kind,
        cues.about * shares.share as about,
        cues.edit * shares.share as edit,
        null as update_seq
    from cues
    inner join touched_shares as shares on cues.as_of = shares.as_of and cues.cue = shares.cue
    where cues.is_name
)

select
    question_id,
    file_id,
    {%- for field in ('about', 'edit') %}
        {%- for kind in ('words', 'names', 'updates', 'edits') %}
            sum(case when kind = '{{ kind }}' then {{ field }} else 0 end) as {{ field }}_past_{{ kind }},
        {%- endfor %}
        max(case when kind = 'updates' then {{ field }} else 0 end) as {{ field }}_past_nearest,
        max(case when kind in ('words', 'names') then {{ field }} else 0 end) as {{ field }}_past_best_cue,
    {%- endfor %}
    {{ best('update_seq', "case when kind = 'updates' then about + edit else 0 end") }} as why_update
from votes
group by question_id, file_id
