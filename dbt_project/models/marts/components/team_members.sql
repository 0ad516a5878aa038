with people as (
    select distinct author, email from {{ ref('stg_updates') }}
),

listed as (
    select substring(name, length('teams.') + 1) as team, lower(trim(value)) as member
    from {{ source('core', 'settings') }}
    where name like 'teams.%'
)

select people.author, people.email, listed.team
from people
inner join listed
    on listed.member in (
        lower(people.author),
        lower(people.email),
        lower(people.author || ' <' || people.email || '>'),
        '@' || lower(split_part(people.email, '@', 2))
    )
-- Naming a person says more than naming their domain.
qualify row_number() over (partition by people.author, people.email order by listed.member like '@%', listed.team) = 1
