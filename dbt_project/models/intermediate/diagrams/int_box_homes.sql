{{ config(materialized='table') }}

with names as (
    select * from {{ ref('int_shown_names') }}
),

matches as (
    select * from {{ ref('int_member_matches') }}
),

boxes as (
    select
        diagram_id,
        page,
        box,
        class_key,
        count_if(position > 0 and not is_universal) as members
    from names
    group by diagram_id, page, box, class_key
),

matched as (
    select diagram_id, box, count(distinct position) as matched_members from matches
    group by diagram_id, box
),

-- A box that shares its name with a class, and hardly a member, is about something else.
judged as (
    select
        boxes.*,
        coalesce(matched.matched_members, 0) as matched_members,
        boxes.class_key is not null
        and (boxes.members <= 1 or coalesce(matched.matched_members, 0) * 4 >= boxes.members) as is_alike
    from boxes
    left join matched on boxes.diagram_id = matched.diagram_id and boxes.box = matched.box
),

-- So is a diagram in which only a name or two agree, as they do by chance.
linked as (
    select * from judged
    qualify
        is_alike and (
            matched_members >= 2
            or count_if(is_alike) over (partition by diagram_id, page) * 2
            > count(*) over (partition by diagram_id, page)
            or count_if(is_alike) over (partition by diagram_id, page) >= 3
            or (matched_members = 1 and count_if(matched_members > 0) over (partition by diagram_id, page) >= 2)
            or (matched_members = 1 and count(*) over (partition by diagram_id, page) = 2)
        )
),

pieces as (
    select
        owner_key,
        path,
        max(kind = 'class' and sort != 'open') as is_whole,
        max(kind = 'class') as is_class,
        max(kind = 'class' and is_present) as is_present_class,
        max(is_present) as is_present,
        max(case when kind = 'class' then name end) as name,
        max(case when kind = 'class' then line end) as line,
        min(first_seq) as first_seq,
        max(last_seq) as last_seq
    from {{ ref('int_class_definitions') }}
    group by owner_key, path
),

fits as (
    select diagram_id, box, path, count(distinct position) as fit from matches
    where not is_inherited and kind != 'use'
    group by diagram_id, box, path
),

-- Of several classes with the name, a box shows the one that has had most of its members: ever, and among today's.
ranked as (
    select
        linked.diagram_id,
        linked.page,
        linked.box,
        linked.matched_members,
        pieces.*,
        coalesce(fits.fit, 0) as fit,
        max(coalesce(fits.fit, 0)) over by_box as best_fit,
        max(case when pieces.is_class then coalesce(fits.fit, 0) end) over by_box as best_class_fit,
        max(case when pieces.is_present_class then coalesce(fits.fit, 0) end) over by_box as best_present_fit,
        count_if(pieces.is_whole and pieces.is_present_class) over by_box as namesakes
    from linked
    inner join pieces on linked.class_key = pieces.owner_key
    left join fits on linked.diagram_id = fits.diagram_id and linked.box = fits.box and pieces.path = fits.path
    window by_box as (partition by linked.diagram_id, linked.box)
)

select * from ranked
where not is_whole or fit = best_class_fit or (is_present_class and fit = best_present_fit)
