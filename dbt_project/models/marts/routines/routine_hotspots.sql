with changes as (
    select * from {{ ref('routine_changes') }}
    where kind = 'routine'
)

{{ fixes_by(['file', 'routine', 'line', 'lines', 'entity'], 'changes') }}
