{# Text as lower-case words with one space between them. #}
{% macro plain_words(text) -%}
    trim({{ regex_replace('lower(cast(' ~ text ~ ' as string))', literal('[^\\p{L}\\p{N}_]+'), ' ') }})
{%- endmacro %}

{#
    A query for the acceptable (document, word) of `texts` (document, text), after thesis 4.10.

    Without a list of acceptable words, the vocabulary is the commonest words that at least two documents and at most
    half of them have, and a plural counts as its singular if that occurs too.
#}
{% macro document_words(texts) %}

with

plain as (select document, {{ plain_words('text') }} as text from {{ texts }}),

acceptable as (select distinct {{ plain_words('word') }} as word from {{ ref('acceptable_words') }}),

transformations as (
    select {{ plain_words('word') }} as word, min({{ plain_words('replacement') }}) as replacement
    from {{ ref('word_transformations') }}
    group by 1
),

collocations as (select {{ plain_words('collocation') }} as word from {{ ref('word_collocations') }}),

written as (
    select document, {{ each("split(text, ' ')") }} as word from plain
    union
    select plain.document, collocations.word
    from plain
    inner join collocations on contains(' ' || plain.text || ' ', ' ' || collocations.word || ' ')
),

transformed as (
    select written.document, coalesce(transformations.replacement, written.word) as word
    from written
    left join transformations on written.word = transformations.word
),

candidates as (
    select word
    from (select distinct word from transformed) as seen
    where
        {{ regex_matches('word', literal('^\\p{L}.{1,39}$')) }}
        and not exists (select 1 from acceptable)
        and not exists (select 1 from {{ ref('stop_words') }} as stops where lower(stops.word) = seen.word)
),

singulars as (
    select candidates.word, coalesce(stems.word, candidates.word) as singular
    from candidates
    left join candidates as stems
        on candidates.word = stems.word || 's' and length(stems.word) > 2 and right(stems.word, 1) != 's'
),

found as (
    select distinct transformed.document, singulars.singular as word
    from transformed
    inner join singulars on transformed.word = singulars.word
),

vocabulary as (
    select word, row_number() over (order by count(*) desc, word asc) as place
    from found
    group by word
    having count(*) between 2 and (select count(distinct document) / 2 from plain)
)

select found.document, found.word
from found
inner join vocabulary on found.word = vocabulary.word
where vocabulary.place <= {{ requested('vocabulary_size') }}
union
select transformed.document, transformed.word
from transformed
inner join acceptable on transformed.word = acceptable.word
where transformed.word != ''

{% endmacro %}
