{{ config(materialized='table') }}

with changes as (
    select * from {{ ref('int_class_changes') }}
    where is_compared
),

definitions as (
    select *, kind = 'class' as is_class
    from {{ source('drawings', 'code_definitions') }}
    where kind in ('class', 'method', 'field')
),

sides as (
    select commit_seq, commit_id, old_path as path, old_blob_id as blob_id, true as is_old from changes
    union all
    select commit_seq, commit_id, path, blob_id, false as is_old from changes
),

-- What a commit has on one side only. A member that it moves to another file of its class is on both.
events as {{ once() }} (
    select
        sides.commit_seq,
        definitions.owner_key,
        definitions.name_key,
        definitions.is_class,
        max(sides.commit_id) as commit_id,
        max(sides.is_old) as is_old,
        max(sides.path) as path,
        max(definitions.name) as name,
        max(definitions.kind) as kind,
        min(definitions.line) as line,
        max(definitions.line_keys) as line_keys
    from sides
    inner join definitions on sides.blob_id = definitions.blob_id
    group by sides.commit_seq, definitions.owner_key, definitions.name_key, definitions.is_class
    having min(sides.is_old) = max(sides.is_old)
),

-- A class goes by its members' names, and a member by its lines.
lines as (
    select
        *,
        count(*) over (partition by commit_seq, owner_key, name_key, is_class) as lines,
        case when is_class then '' else owner_key end as around
    from (
        select commit_seq, owner_key, name_key, is_class, is_old, name, kind, line, {{ each('line_keys') }} as line_key
        from events
    ) as listed
),

alike as (
    select
        gone.commit_seq,
        gone.owner_key,
        gone.name_key,
        gone.is_class,
        come.name_key as successor_key,
        come.name as successor,
        count(*) as shared_lines,
        2e0 * count(*) / (gone.lines + come.lines) as likeness,
        gone.line = come.line as keeps_line,
        levenshtein(gone.name_key, come.name_key)
        / greatest(length(gone.name_key), length(come.name_key), 1) as distance
    from lines as gone
    inner join lines as come
        on
            gone.commit_seq = come.commit_seq and gone.around = come.around and gone.kind = come.kind
            and gone.line_key = come.line_key
    where gone.is_old and not come.is_old
    group by
        gone.commit_seq, gone.owner_key, gone.name_key, gone.is_class, gone.lines, gone.line,
        come.name_key, come.name, come.lines, come.line
),

{% set best = 'likeness desc, distance asc, keeps_line desc, name_key asc, successor_key asc' %}

-- One line, as a field has, is too little unless the name or the place agrees too.
renames as (
    select * from alike
    where (likeness >= 0.6 and shared_lines >= 2) or (likeness >= 0.5 and (keeps_line or distance <= 0.5))
    qualify
        row_number() over (partition by commit_seq, owner_key, name_key, is_class order by {{ best }}) = 1
        and row_number() over (
            partition by commit_seq, case when not is_class then owner_key end, successor_key order by {{ best }}
        ) = 1
)

select
    events.owner_key,
    events.name_key,
    events.is_class,
    events.path,
    events.commit_seq,
    events.commit_id,
    renames.successor,
    renames.successor_key
from events
left join renames
    on
        events.commit_seq = renames.commit_seq and events.owner_key = renames.owner_key
        and events.name_key = renames.name_key and events.is_class = renames.is_class
where events.is_old
