with people as (
    select distinct author, email from {{ ref('stg_updates') }}
),

given_teams as (
    {{ query_pairs('given_teams') }}
)

select
    people.author,
    people.email,
    case {{ people_by() }}
        when 'team' then coalesce(members.team, '(no team)')
        when 'given' then coalesce(given_teams.name, people.author)
        else people.author
    end as person
from people
left join {{ ref('team_members') }} as members on people.author = members.author and people.email = members.email
left join given_teams on people.author = given_teams.given
