{{ config(materialized='table') }}

{# A merge of more commits than this is a release or an import, and what it cites says little of any one of them. #}
{% set most_commits = 100 %}

-- Positions put parents first, and each mainline commit right after all that it brings to the mainline: its landing.
with commits as (
    select
        source,
        update_id,
        position,
        parent_id,
        is_merge,
        count_if(is_mainline) over (partition by source order by position desc) as landing
    from {{ source('history', 'updates') }}
    where {{ from_git('source') }} and (source != 'git' or exists (select 1 from {{ ref('stg_issues') }}))
),

parents as (
    select source, position as child_position, {{ each_match('parent_id', literal('(\\S+)')) }} as update_id
    from commits
),

first_children as (
    select source, update_id, min(child_position) as position
    from parents
    group by source, update_id
),

merge_commits as (
    select commits.*, first_parents.position as first_parent_position
    from commits
    inner join commits as first_parents
        on commits.source = first_parents.source and split_part(commits.parent_id, ' ', 1) = first_parents.update_id
    where commits.is_merge
),

-- Going back from a merge, commits are its ancestors until one is met that only later commits build on.
-- Those up to its first parent, and those of earlier landings, were there before it.
brought as (
    select
        merge_commits.source,
        merge_commits.update_id as merge_id,
        earlier.update_id,
        earlier.is_merge,
        merge_commits.position - earlier.position as back
    from merge_commits
    inner join commits as earlier
        on
            merge_commits.source = earlier.source
            and merge_commits.landing = earlier.landing
            and merge_commits.first_parent_position < earlier.position
            and merge_commits.position > earlier.position
            and merge_commits.position - earlier.position <= {{ most_commits }} + 1
    inner join first_children on earlier.source = first_children.source and earlier.update_id = first_children.update_id
    qualify
        max(first_children.position)
            over (partition by merge_commits.source, merge_commits.update_id order by earlier.position desc)
        <= merge_commits.position
)

select source, merge_id, update_id
from brought
qualify max(back) over (partition by source, merge_id) <= {{ most_commits }} and not is_merge
