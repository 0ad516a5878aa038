with addressed as (
    select distinct files.file_id, files.path, links.issue_key
    from {{ ref('int_study_files') }} as files
    inner join {{ ref('int_changes') }} as changes on files.file_id = changes.file_id
    inner join {{ ref('int_update_issues') }} as links on changes.update_seq = links.update_seq
    where changes.update_seq > {{ requested('after_seq') }} and changes.update_seq <= files.as_of
),

reports as (
    select issues.issue_key as document, issues.title || ' ' || issues.body as text
    from {{ ref('stg_issues') }} as issues
    where issues.issue_key in (select addressed.issue_key from addressed)
),

words as ({{ document_words('reports') }})

select distinct addressed.file_id, addressed.path as file, words.word
from words
inner join addressed on words.document = addressed.issue_key
