with diagrams as (
    select * from {{ ref('int_diagrams') }}
),

files as (
    select * from {{ ref('files') }}
),

changes as (
    select * from {{ ref('int_content_changes') }}
),

deleted as (
    select file_id, max_by(path, update_seq) as path, max(update_seq) as deleted_seq
    from changes
    where file_id not in (select files.file_id from files)
    group by file_id
    having max_by(event, update_seq) = 'delete'
),

described as (
    {{ with_path_facts('deleted') }}
),

-- Settings and build files change often, but no class diagram shows them.
code as (
    select file_id, path, folder, deleted_seq
    from (
        select file_id, path, folder, extension, role, null as deleted_seq from files
        union all
        select file_id, path, folder, extension, path_role as role, deleted_seq from described
    ) as ever
    where role in ('source', 'header') and extension in {{ code_extensions() }}
),

-- A definition that is gone has the path that its file had then.
code_paths as (
    select file_id, path from code
    union
    select changes.file_id, changes.path
    from changes
    inner join code on changes.file_id = code.file_id
),

defining as (
    select distinct shown.diagram_id, code_paths.file_id
    from {{ ref('diagram_names') }} as shown
    inner join code_paths on shown.file = code_paths.path
),

partners as (
    select diagrams.diagram_id, code.file_id, count(*) as updates_together
    from diagrams
    inner join changes as drawings on diagrams.diagram_id = drawings.file_id
    inner join changes on drawings.update_seq = changes.update_seq
    inner join code on changes.file_id = code.file_id
    where
        drawings.group_size <= {{ setting('history.group_size_limit', 'int') }}
        and drawings.noise is null
        and coalesce(code.deleted_seq > diagrams.drawn_seq, true)
    group by diagrams.diagram_id, code.file_id
),

above_code as (
    select file_id, folder, deleted_seq, {{ each_folder_above('path') }} as ancestor from code
),

inhabited as (
    select ancestor from above_code
    where deleted_seq is null
),

above_diagrams as (
    select diagram_id, folder, {{ each_folder_above('diagram') }} as ancestor from diagrams
),

-- Pictures often sit in a doc/ or etc/ of their module, so look upwards for the first folder with code under it.
homes as (
    select diagram_id, folder, max(ancestor) as home
    from above_diagrams
    where
        ancestor in (select inhabited.ancestor from inhabited)
        and diagram_id not in (select defining.diagram_id from defining)
    group by diagram_id, folder
),

neighbours as (
    select
        homes.diagram_id,
        above_code.file_id,
        homes.home != '' or above_code.folder = homes.folder as is_beside
    from homes
    inner join above_code on homes.home = above_code.ancestor
),

candidates as (
    select diagram_id, file_id, 0 as updates_together, false as is_beside, true as is_shown from defining
    union all
    select diagram_id, file_id, updates_together, false as is_beside, false as is_shown from partners
    union all
    select diagram_id, file_id, 0 as updates_together, is_beside, false as is_shown from neighbours
),

links as (
    select
        diagram_id,
        file_id,
        max(updates_together) as updates_together,
        max(is_beside) as is_beside,
        max(is_shown) as is_shown
    from candidates
    group by diagram_id, file_id
),

linked as (
    select
        *,
        case
            when is_shown then 'shown' when updates_together > 0 then 'history' when is_beside then 'beside'
            else 'repository'
        end as link,
        max(is_shown) over (partition by diagram_id) as shows_code,
        max(updates_together > 0 or is_beside) over (partition by diagram_id) as has_own_code
    from links
)

select
    linked.diagram_id,
    diagrams.diagram,
    linked.file_id,
    code.path as file,
    linked.link,
    linked.updates_together,
    code.deleted_seq is not null as is_deleted,
    count(changes.update_seq) as updates_since
from linked
inner join diagrams on linked.diagram_id = diagrams.diagram_id
inner join code on linked.file_id = code.file_id
left join changes
    on linked.file_id = changes.file_id and diagrams.drawn_seq < changes.update_seq and changes.noise is null
where
    -- The other links are guesses, and the whole repository stands in only for a diagram that has no code of its own.
    (linked.is_shown or not linked.shows_code)
    and (linked.link != 'repository' or not linked.has_own_code)
    and coalesce(code.deleted_seq > diagrams.drawn_seq, true)
group by all
