-- A log says nothing of ancestry, and often gives only the day.
select distinct updates.update_seq
from {{ ref('int_updates') }} as updates
inner join {{ ref('int_changes') }} as changes on updates.update_seq = changes.update_seq
where
    (
        changes.file_id in (
            select file_id from {{ replaceable('int_indexed_files') }}
            where as_of = getvariable('as_of') and path in (select unnest(from_json($paths, '["varchar"]')))
        )
        or changes.path in (select unnest(from_json($paths, '["varchar"]')))
    )
    and (
        updates.update_seq in (
            select commits.update_seq from {{ ref('int_update_commits') }} as commits
            where commits.update_id in (select unnest(from_json($commits, '["varchar"]')))
        )
        or (not {{ from_git('updates.source') }} and updates.landed_at >= cast($since as timestamp))
    )
order by updates.update_seq
