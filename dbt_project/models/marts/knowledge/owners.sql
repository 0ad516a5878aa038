with people as (
    select
        entity,
        person,
        round(sum(share), 9) as share,
        round(sum(case when has_left then 0 else share end), 9) as remaining_share,
        sum(lines) as lines,
        max(last_changed_at) as last_changed_at
    from {{ ref('knowledge') }}
    group by entity, person
),

ranked as (
    select
        *,
        row_number() over by_share as place,
        sum(share) over (
            partition by entity order by share desc, last_changed_at desc, person asc rows unbounded preceding
        ) - share as share_ahead,
        row_number() over (partition by entity order by remaining_share desc, last_changed_at desc, person asc)
            as remaining_place
    from people
    window by_share as (partition by entity order by share desc, last_changed_at desc, person asc)
)

select
    entity,
    cast(round(sum(lines)) as bigint) as lines,
    count(*) as authors,
    max(case when place = 1 then person end) as main_author,
    max(share) as main_share,
    max(case when place = 2 then person end) as second_author,
    max(case when place = 2 then share end) as second_share,
    cast(count_if(round(share_ahead, 6) <= 0.5) as int) as bus_factor,
    round(sum(share * share), 6) as concentration,
    round(sum(share - remaining_share), 6) as left_share,
    max(case when remaining_place = 1 and remaining_share > 0 then person end) as best_remaining,
    -- A fixed typo is no knowledge, but many small parts are some.
    sum(remaining_share) < 0.05 as is_lost
from ranked
group by entity
