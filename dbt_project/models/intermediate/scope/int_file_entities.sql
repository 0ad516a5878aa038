with given_groups as (
    {{ query_pairs('given_groups') }}
),

team_changes as (
    select changes.file_id, members.team, count(*) as updates, max(changes.update_seq) as last_seq
    from {{ ref('int_changes') }} as changes
    inner join {{ ref('int_commits') }} as commits on changes.update_seq = commits.commit_seq
    inner join {{ ref('team_members') }} as members on commits.author = members.author and commits.email = members.email
    where {{ files_by() }} = 'team' and {{ in_period('commits.updated_at') }}
    group by changes.file_id, members.team
),

-- A file belongs to the team that changed it most often.
teams as (
    select * from team_changes
    qualify row_number() over (partition by file_id order by updates desc, last_seq desc) = 1
)

select
    files.file_id,
    files.path,
    files.role,
    files.is_deleted,
    case {{ files_by() }}
        when 'folder' then coalesce(nullif(regexp_extract(files.path, '^(.*)/', 1), ''), '.')
        when 'repository' then split_part(files.path, '/', 1)
        when 'component' then coalesce(files.component, '(other)')
        when 'team' then coalesce(teams.team, '(no team)')
        when 'given' then given_groups.name
        else files.path
    end as entity
from {{ ref('file_components') }} as files
left join teams on files.file_id = teams.file_id
left join given_groups on files.path = given_groups.given
