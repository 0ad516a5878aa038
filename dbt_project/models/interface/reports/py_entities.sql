select path, role, entity from {{ ref('int_scope_files') }}
where not is_deleted
