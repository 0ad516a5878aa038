select files.*
from {{ ref('int_word_files') }} as files
where exists (
    select 1 from {{ ref('int_question_wording') }} as wording
    where wording.as_of = files.as_of and wording.word = files.word
)
