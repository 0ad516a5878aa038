select
    author,
    max_by(email, commit_seq) as email,
    bool_and(is_bot) as is_bot,
    cast(count_if(not is_co_author) as bigint) as commits,
    cast(count_if(is_co_author) as bigint) as co_authored,
    min(authored_at) as first_commit_at,
    max(authored_at) as last_commit_at
from {{ ref('commit_authors') }}
group by author
