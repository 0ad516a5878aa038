-- Reformatting and reverting teach nobody the code.
with people as (
    select people.commit_seq, people.author, 1e0 / count(*) over (partition by people.commit_seq) as credit
    from {{ ref('commit_authors') }} as people
    inner join {{ ref('commits') }} as commits on people.commit_seq = commits.commit_seq
    where not people.is_bot and coalesce(commits.noise, '') not in ('reformat', 'revert')
)

select
    changes.source,
    changes.commit_id,
    changes.commit_seq,
    changes.authored_at,
    changes.file_id,
    changes.file,
    people.author,
    people.credit,
    changes.added_lines * people.credit as lines
from {{ ref('changes') }} as changes
inner join people on changes.commit_seq = people.commit_seq
where changes.is_present
