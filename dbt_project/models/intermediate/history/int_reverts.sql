{{ config(materialized='table') }}

{%- set announced = '^(revert|reapply|back(ed|ing)? ?out)|this reverts commit' %}
{%- set cited_id = '(?:revert\\w*|back(?:ed|ing)? ?out)(?: commit| changeset| change| revision)? r?([0-9a-f]+)\\b' %}
{%- set merge_ids = 'this reverts commit ([0-9a-f]+), reversing\\s+changes made to ([0-9a-f]+)' %}

with recursive updates as (
    select update_seq, source, update_id, position, subject, message
    from {{ ref('int_commit_updates') }}
    where commit_seq = update_seq
),

announcements as {{ once() }} (
    select update_seq, source, subject, lower(message) as text
    from updates
    where {{ regex_matches('lower(message)', literal(announced)) }} and not contains(lower(subject), 'partial')
),

citations as (
    select update_seq, source, {{ each('regexp_extract_all(text, ' ~ literal(cited_id) ~ ', 1)') }} as cited_id
    from announcements
),

by_id as (
    select citations.update_seq, updates.update_seq as undone_seq
    from citations
    inner join updates on citations.source = updates.source and left(citations.cited_id, 7) = left(updates.update_id, 7)
    where left(updates.update_id, length(citations.cited_id)) = citations.cited_id
    union all
    -- The revert of a merge undoes the commits that the merge brought.
    select announcements.update_seq, updates.update_seq as undone_seq
    from announcements
    inner join {{ ref('stg_updates') }} as joined
        on
            announcements.source = joined.source
            and regexp_extract(announcements.text, {{ literal(merge_ids) }}, 1) = joined.update_id
    inner join {{ ref('stg_updates') }} as kept
        on
            announcements.source = kept.source
            and regexp_extract(announcements.text, {{ literal(merge_ids) }}, 2) = kept.update_id
    inner join updates
        on
            announcements.source = updates.source
            and kept.position < updates.position and joined.position > updates.position
    where {{ from_git('announcements.source') }}
),

-- A log has only subjects, and a rebase or a squash changes the id that a revert cites.
by_subject as (
    select announcements.update_seq, max(updates.update_seq) as undone_seq
    from announcements
    inner join updates
        on
            nullif(regexp_extract(announcements.subject, '^Revert "(.*?)(?: [(]#[0-9]+[)])?"[^"]*$', 1), '')
            = {{ regex_replace('updates.subject', "' [(]#[0-9]+[)]$'", '') }}
            and announcements.update_seq > updates.update_seq
            and {{ repository_of('announcements.source') }} = {{ repository_of('updates.source') }}
    where announcements.update_seq not in (select by_id.update_seq from by_id)
    group by announcements.update_seq
),

versions as (
    select
        updates.update_seq,
        changes.status,
        lag(updates.update_seq) over by_path as previous_seq,
        coalesce(changes.blob_id, '') = coalesce(lag(changes.old_blob_id) over by_path, '') as is_restored
    from {{ source('history', 'changes') }} as changes
    inner join updates on changes.source = updates.source and changes.update_id = updates.update_id
    where {{ from_git('changes.source') }}
    window by_path as (partition by changes.path order by updates.update_seq)
),

-- Whatever its message, an update may put back all that another changed. Deleting a file does not revert its addition.
by_content as (
    select update_seq, min(previous_seq) as undone_seq
    from versions
    group by update_seq
    having
        count_if(is_restored and previous_seq is not null) = count(*)
        and min(previous_seq) = max(previous_seq)
        and count_if(status = 'M') > 0
),

claims as (
    select update_seq, undone_seq from by_id
    where undone_seq < update_seq
    union
    select update_seq, undone_seq from by_subject
    union
    select update_seq, undone_seq from by_content
),

-- An update is undone only if all its files are.
undoings as (
    select claims.update_seq, claims.undone_seq
    from claims
    inner join {{ ref('int_changes') }} as done on claims.undone_seq = done.update_seq
    left join {{ ref('int_changes') }} as undone
        on claims.update_seq = undone.update_seq and done.file_id = undone.file_id
    group by claims.update_seq, claims.undone_seq
    having count(undone.file_id) = count(*)
),

depths as (
    select undoings.update_seq, 1 as depth
    from undoings
    where undoings.undone_seq not in (select earlier.update_seq from undoings as earlier)
    union all
    select undoings.update_seq, depths.depth + 1 as depth
    from depths
    inner join undoings on depths.update_seq = undoings.undone_seq
    where depths.depth < 10
),

reverters as (
    select
        undoings.update_seq,
        -- The revert of a revert brings the change back.
        coalesce(max(depths.depth) % 2 = 0, true) as restores,
        count(distinct done.file_id) as undone_files
    from undoings
    inner join {{ ref('int_changes') }} as done on undoings.undone_seq = done.update_seq
    left join depths on undoings.update_seq = depths.update_seq
    group by undoings.update_seq
)

select undoings.update_seq, undoings.undone_seq, reverters.restores, reverters.undone_files
from undoings
inner join reverters on undoings.update_seq = reverters.update_seq
