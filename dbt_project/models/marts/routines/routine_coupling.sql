{% set most_routines = 30 %}

with changes as (
    select changes.*, count(*) over (partition by changes.file, changes.routine) as updates
    from {{ ref('routine_changes') }} as changes
    where changes.is_work and {{ is_small('changes') }} and changes.routines <= {{ most_routines }}
)

select
    one.file as first_file,
    one.routine as first_routine,
    other.file as second_file,
    other.routine as second_routine,
    count(*) as updates,
    2e0 * count(*) / (one.updates + other.updates) as degree,
    one.updates as first_updates,
    other.updates as second_updates,
    max(one.line) as first_line,
    max(other.line) as second_line,
    max_by(one.update_id, one.update_seq) as last_update_id,
    max_by(one.subject, one.update_seq) as last_subject,
    max(one.entity) as first_entity,
    max(other.entity) as second_entity
from changes as one
inner join changes as other on one.update_seq = other.update_seq
where
    one.file < other.file
    or (
        one.file = other.file and one.routine != '' and one.routine < other.routine
        -- It is no news that a routine changes with the one inside it.
        and not (one.kind = 'routine' and left(other.routine, length(one.routine) + 1) = one.routine || '.')
    )
group by one.file, one.routine, one.updates, other.file, other.routine, other.updates
