-- An import that led nowhere, or to a namesake, may now lead to a file that has arrived.
create temp table awaited_includes as
select blob_key from all_includes
where anchor != 'takes' and lower(split_part(target, '/', -1)) in (
    select lower(split_part(unnest([path, module]), '/', -1)) from arrived_files where is_at_new_path
);

create temp table importers as
select file_id from relinked_files
union
select file_id from tree_blobs semi join awaited_includes using (blob_key)
union
-- A manifest's aliases have changed.
select file_id from tree_blobs
where blob_key in (select blob_key from all_includes where anchor = 'aliased') and exists (
    from all_includes inner join versions using (blob_key) semi join relinked_files using (file_id)
    where anchor in ('alias', 'base', 'extends')
)
union
select file_id from {{ ref('int_includes') }}
where as_of = getvariable('as_of') and included_file_id in (select file_id from relinked_files);

create temp view their_includes as
select * from all_includes
where
    blob_key in (select blob_key from tree_blobs semi join importers using (file_id))
    or blob_key in (select blob_key from all_includes where anchor in ('offers', 'alias', 'base', 'extends'));

create temp table int_includes as
select * from {{ ref('int_includes') }} anti join importers using (file_id) where as_of = getvariable('as_of')
union all
select * from (
    {{ again(
        'int_includes', int_snapshot_blobs='tree_blobs', int_blob_includes='their_includes',
        int_blob_symbols='all_symbols', blob_packages='all_packages'
    ) }}
) semi join importers using (file_id)
