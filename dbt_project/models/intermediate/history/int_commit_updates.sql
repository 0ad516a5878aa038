{{ config(materialized='ephemeral') }}

select commits.*, counted.update_seq
from {{ ref('int_commits') }} as commits
inner join {{ ref('int_update_commits') }} as counted on commits.commit_seq = counted.commit_seq
