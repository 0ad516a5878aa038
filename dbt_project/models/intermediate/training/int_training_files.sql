{{ config(materialized='ephemeral') }}

with updates as (
    select updates.*, snapshots.as_of
    from {{ ref('int_updates') }} as updates
    inner join {{ ref('int_snapshots') }} as snapshots
        on updates.first_commit_seq > snapshots.as_of and updates.update_seq <= snapshots.trains_until
    inner join {{ ref('int_clocks') }} as clocks on snapshots.as_of = clocks.as_of
    where
        {{ was_ordinary('updates', 'snapshots.trains_until') }}
        and updates.group_size <= {{ setting('history.group_size_limit', 'int') }}
        -- One merge can bring any number of commits into a window.
        and updates.work_seq <= clocks.work_seq + 1000
),

cited as (
    select
        links.update_seq,
        min_by(issues.title || chr(10) || coalesce(issues.body, ''), issues.issue_key) as issue_text
    from {{ ref('int_update_issues') }} as links
    inner join {{ ref('stg_issues') }} as issues on links.issue_key = issues.issue_key
    group by links.update_seq
),

-- A file that the snapshot lacks is always given and never asked for. The others are shuffled.
files as (
    select
        updates.as_of,
        updates.update_seq,
        updates.update_id,
        updates.subject,
        updates.message,
        left(cited.issue_text, {{ var('description_length') }}) as issue_text,
        commits.update_id as edited_in,
        changes.path as edited_path,
        coalesce(known.path, changes.path) as path,
        known.file_id,
        {{ repeatable_random('updates.update_id || changes.path') }} as shuffle
    from updates
    inner join {{ ref('int_changes') }} as changes on updates.update_seq = changes.update_seq
    inner join {{ ref('int_update_commits') }} as commits on changes.last_commit_seq = commits.commit_seq
    left join cited on updates.update_seq = cited.update_seq
    left join {{ ref('int_indexed_files') }} as known on updates.as_of = known.as_of and changes.file_id = known.file_id
)

select
    *,
    case
        when file_id is not null
            then row_number() over (partition by update_seq order by file_id is null, shuffle, path)
    end as shuffled_place,
    count(file_id) over (partition by update_seq) as old_files,
    count(*) over (partition by update_seq) as all_files
from files
