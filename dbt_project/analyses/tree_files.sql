create temp view snapshot_files as
select * from {{ ref('int_indexed_files') }} where as_of = getvariable('as_of');

create temp table left_files as
select file_id, blob_key from snapshot_files where path in (select path from tree_changes);

create temp table arrived_files as
with listed as (
    select * from tree_changes where blob_id is not null
),

described as (
    {{ with_path_facts('listed') }}
)

select
    getvariable('as_of') as as_of,
    -- A renamed file keeps its id, and with it its history.
    cast(coalesce(
        former.file_id,
        (select least(min(file_id), 0) from snapshot_files) - row_number() over (order by described.path)
    ) as int) as file_id,
    -- The patterns that this was compiled with may not be those of the warehouse.
    described.* exclude (path_role),
    coalesce(described.attribute, described.seed_role) as role,
    former.path is distinct from described.path as is_at_new_path
from described
left join snapshot_files as former on described.former_path = former.path;

create temp table tree_blobs as
select as_of, file_id, blob_key, path, family, module, module_rank, state, is_generated
from arrived_files where blob_key is not null
union all by name
select * from {{ ref('int_snapshot_blobs') }} anti join left_files using (file_id) where as_of = getvariable('as_of');

{%- for rows, held in {
    'terms': ref('int_blob_terms'), 'symbols': ref('int_blob_symbols'), 'includes': ref('int_blob_includes'),
    'packages': source('parsing', 'blob_packages'), 'lines': source('parsing', 'blob_lines'),
}.items() %}

    create temp view all_{{ rows }} as from {{ held }} union all by name from tree_blob_{{ rows }};
{%- endfor %}

-- A row that both versions of a file have cancels out, and what remains is what changed.
create temp table versions as
select file_id, blob_key, -1 as side from left_files
union all
select file_id, blob_key, 1 as side from arrived_files;

create temp table changed_symbols as
select file_id, name, role, kind
from all_symbols inner join versions using (blob_key)
group by file_id, name, role, kind
having sum(side * case when role = 'reference' then 1 else n end) != 0;

create temp table relinked_files as
select file_id from all_includes inner join versions using (blob_key)
group by file_id, written, anchor, up, target having sum(side) != 0
union
select file_id from all_packages inner join versions using (blob_key) group by file_id, package having sum(side) != 0
union
select file_id from arrived_files where is_at_new_path
union
select file_id from left_files anti join arrived_files using (file_id)
union
-- Where code is imported by package, the names that a file uses and defines decide which files that means.
select file_id from changed_symbols semi join (
    from arrived_files
    where
        family in (select family from {{ source('parsing', 'import_rules') }} where trait = 'package_is_folder')
        or blob_key in (select blob_key from all_packages)
) using (file_id)
union
-- A name that is taken through `export *` comes from whichever file defines it.
select file_id from tree_blobs
where blob_key in (
    select blob_key from all_includes
    where anchor = 'takes' and target in (select name from changed_symbols where role = 'definition')
);

select count(*) from relinked_files
