with commits as (
    select source, commit_id, commit_seq, authored_at, author, email from {{ ref('commits') }}
),

written as (
    select source, update_id, {{ each('regexp_extract_all(co_authors, ' ~ literal('[^\\n]+') ~ ', 0)') }} as person
    from {{ source('history', 'updates') }}
    where co_authors is not null
),

co_authors as (
    select
        source,
        update_id,
        trim(split_part(person, '<', 1)) as name,
        split_part(split_part(person, '<', 2), '>', 1) as email
    from written
),

-- Hosting sites write a co-author's login, or an old name, beside the address that their own commits have.
names as (
    select lower(email) as address, max_by(author, commit_seq) as author
    from commits
    where contains(email, '@')
    group by lower(email)
),

people as (
    select *, false as is_co_author from commits
    union all
    select
        commits.source,
        commits.commit_id,
        commits.commit_seq,
        commits.authored_at,
        case
            when lower(co_authors.email) = lower(commits.email) then commits.author
            else coalesce(names.author, nullif(co_authors.name, ''), co_authors.email)
        end as author,
        co_authors.email,
        true as is_co_author
    from co_authors
    inner join commits on co_authors.source = commits.source and co_authors.update_id = commits.commit_id
    left join names on lower(co_authors.email) = names.address
)

select *, {{ is_bot('author', 'email') }} as is_bot
from people
qualify row_number() over (partition by commit_seq, author order by is_co_author, email) = 1
