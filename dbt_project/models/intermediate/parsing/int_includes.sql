{{ config(materialized='table') }}

-- Each import arrives with the places where its file may be, best first. A place is either one path, or a name
-- that several files may answer to, of which the nearest wins. Every join is on equal keys, and rivals for a name
-- are reduced to one a folder before importers meet them, so a thousand files called index.js cost no more than others.

with

blobs as (select * from {{ ref('int_snapshot_blobs') }}),

includes as (select * from {{ ref('int_blob_includes') }}),

packages as (select * from {{ source('parsing', 'blob_packages') }}),

symbols as (select * from {{ ref('int_blob_symbols') }}),

aliases as (select * from {{ ref('int_import_aliases') }}),

rules as (select * from {{ source('parsing', 'import_rules') }}),

traits as (
    select
        family,
        max(case when trait = 'package_file' then value end) as package_file,
        max(case when trait = 'source_folder' then '/' || value || '/' end) as source_folder,
        count_if(trait = 'package_is_folder') > 0 as package_is_folder,
        count_if(trait = 'ignores_case') > 0 as ignores_case
    from rules
    group by family
),

files as (
    select
        *,
        regexp_extract(path, '[^/]*$', 0) as name,
        '/' || path as full_path,
        {{ path_depth('path') }} as depth,
        {{ path_start("'/' || path", path_depth('path')) }} as folder
    from blobs
),

levels as (
    select as_of, file_id, family, full_path, depth, {{ each_up_to('depth') }} as level
    from files
),

ancestors as (
    select as_of, file_id, family, level, {{ path_start('full_path', 'level') }} as ancestor
    from levels
),

-- A file answers to its whole path, whatever the case, and within its language to its module path.
modules as (
    select as_of, 'file' as family, lower(full_path) as module, file_id, full_path
    from files
    union all
    select as_of, family, module, file_id, full_path
    from files
    where module is not null
    qualify rank() over (partition by as_of, family, module order by module_rank) = 1
),

declared as (
    select files.as_of, files.family, files.blob_key, files.folder, files.module, files.full_path, packages.package
    from files
    inner join packages on files.blob_key = packages.blob_key
),

manifests as (
    select * from declared
    where module is null
),

-- What a package holds: its types, and whatever else an import asks for by name.
types as (
    select declared.as_of, declared.family, declared.package, declared.module, symbols.name, symbols.kind
    from declared
    inner join symbols on declared.blob_key = symbols.blob_key
    where
        symbols.role = 'definition' and (
            symbols.kind = 'type'
            or declared.package || '/' || symbols.name in (
                select includes.target from includes
                where includes.anchor = 'package'
            )
        )
),

library_roots as (
    select ancestors.as_of, ancestors.file_id, max_by(ancestors.ancestor, ancestors.level) as library_root
    from ancestors
    inner join files as roots on ancestors.as_of = roots.as_of and ancestors.ancestor = roots.folder
    inner join rules on ancestors.family = rules.family and roots.name = rules.value
    where rules.trait = 'root_file'
    group by ancestors.as_of, ancestors.file_id
),

places as (
    select
        files.as_of,
        files.file_id,
        files.blob_key,
        includes.written,
        includes.choice,
        includes.anchor,
        includes.up,
        case when includes.has_extension then 'file' else files.family end as family,
        case when includes.has_extension then lower(includes.target) else includes.target end as target,
        includes.target as spelled,
        includes.has_extension or coalesce(traits.ignores_case, false) as ignores_case,
        case includes.anchor
            when 'folder' then files.folder
            when 'module' then files.module
            when 'root' then coalesce(library_roots.library_root, files.folder)
            when 'top' then ''
        end as origin
    from files
    inner join includes on files.blob_key = includes.blob_key
    left join traits on files.family = traits.family
    left join library_roots on files.as_of = library_roots.as_of and files.file_id = library_roots.file_id
    where includes.anchor != 'top' or includes.has_extension or not exists (
        select 1 from manifests
        where manifests.as_of = files.as_of and manifests.family = files.family
    )
),

exact_paths as (
    select
        *,
        {{ path_start('origin', path_depth('origin') ~ ' - up') }}
        || case when target = '' then '' else '/' || target end as module
    from places
    where up <= {{ path_depth('origin') }}
),

exact as (
    select
        as_of, file_id, written, choice, spelled, family,
        case when ignores_case then lower(module) else module end as module,
        0 as distance
    from exact_paths
),

-- The nearest manifest comes first, and in that the longest pattern.
aliased_paths as (
    select
        places.*,
        replace(aliases.location, '*', substr(places.spelled, length(aliases.pattern))) as module,
        aliases.choice - 100 * length(aliases.pattern) - 100000 * ancestors.level as distance
    from places
    inner join ancestors on places.as_of = ancestors.as_of and places.file_id = ancestors.file_id
    inner join aliases
        on ancestors.as_of = aliases.as_of and ancestors.family = aliases.family and ancestors.ancestor = aliases.folder
    where
        places.anchor = 'aliased'
        and aliases.pattern in (places.spelled, left(places.spelled, length(aliases.pattern) - 1) || '*')
),

-- Importing a whole namespace counts as importing those of its types that the file names.
wanted as (
    select
        as_of, file_id, written, choice, spelled, family, anchor,
        case when anchor = 'package' then replace(target, '-', '_') else target end as name
    from places
    where anchor in ('search', 'package', 'declared')
    union all
    select distinct
        places.as_of,
        places.file_id,
        places.written || ' ' || symbols.name as written,
        places.choice,
        places.spelled,
        places.family,
        'package' as anchor,
        places.target || '/' || symbols.name as name
    from places
    inner join symbols on places.blob_key = symbols.blob_key
    where
        places.anchor = 'members' and symbols.role = 'reference'
        and symbols.name in (
            select types.name from types
            where types.kind = 'type'
        )
),

package_folders as (
    select distinct files.as_of, files.family, files.module
    from files
    inner join traits on files.family = traits.family and files.name = traits.package_file
),

cuts as (
    select as_of, family, module, full_path, {{ each_up_to(path_depth('module') ~ ' - 1') }} as cut
    from modules
    where module != ''
),

endings as (
    select *, {{ path_start('module', 'cut') }} as start from cuts
),

-- `reach` is the depth of the folder outside which the name is not seen.
names as (
    select
        endings.as_of,
        endings.family,
        'search' as anchor,
        substr(endings.module, length(endings.start) + 2) as name,
        endings.module,
        0 as penalty,
        -- Where a file makes a package, a lone file is seen from its own folder down, or from beside its src folder.
        case
            when traits.package_file is null or endings.cut + 1 < {{ path_depth('endings.full_path') }} then 0
            when endings.start like '%/src' or endings.start like '%/lib' then endings.cut - 1
            else endings.cut
        end as reach
    from endings
    left join traits on endings.family = traits.family
    -- `import json` does not mean flask/json.
    where
        not exists (
            select 1 from package_folders
            where
                package_folders.as_of = endings.as_of and package_folders.family = endings.family
                and package_folders.module = endings.start
        )
    union all
    select
        as_of, 'file' as family, 'declared' as anchor, lower(package) as name, lower(full_path) as module,
        0 as penalty, 0 as reach
    from declared
    union all
    select
        files.as_of,
        files.family,
        'package' as anchor,
        replace(
            manifests.package || substr(
                files.module,
                length(manifests.folder) + case
                    when
                        substr(files.module || '/', length(manifests.folder) + 1, length(traits.source_folder))
                        = traits.source_folder
                        then length(traits.source_folder)
                    else 1
                end
            ),
            '-', '_'
        ) as name,
        files.module,
        0 as penalty,
        0 as reach
    from ancestors
    inner join manifests
        on
            ancestors.as_of = manifests.as_of
            and ancestors.family = manifests.family
            and ancestors.ancestor = manifests.folder
    inner join files on ancestors.as_of = files.as_of and ancestors.file_id = files.file_id
    left join traits on files.family = traits.family
    where files.module is not null
    union all
    select
        as_of,
        family,
        'package' as anchor,
        package || '/' || name as name,
        module,
        -- A type in a file of its own name beats a nested namesake.
        case when right(module, length(name) + 1) = '/' || name then 0 else 1 end as penalty,
        0 as reach
    from types
),

offered as (
    select distinct names.*
    from names
    where
        exists (
            select 1 from wanted
            where
                wanted.as_of = names.as_of and wanted.family = names.family
                and wanted.anchor = names.anchor and wanted.name = names.name
        )
    qualify names.penalty = min(names.penalty) over (partition by names.as_of, names.family, names.anchor, names.name)
),

rival_levels as (
    select *, {{ each_up_to(path_depth('module')) }} as level from offered
),

rivals as (
    select as_of, family, anchor, name, module, lower({{ path_start('module', 'level') }}) as ancestor
    from rival_levels
    where level >= reach
    qualify rank() over (
        partition by as_of, family, anchor, name, lower({{ path_start('module', 'level') }})
        order by {{ path_depth('module') }}
    ) = 1
),

-- Under each folder the shallowest rival wins. A tie names no file, rather than a wrong one.
winners as (
    select as_of, family, anchor, name, ancestor, min(module) as module, count(distinct module) as tied
    from rivals
    group by as_of, family, anchor, name, ancestor
),

nearest as (
    select
        wanted.as_of, wanted.file_id, wanted.written, wanted.choice, wanted.spelled, wanted.family,
        max_by(winners.module, ancestors.level) as module
    from wanted
    inner join ancestors on wanted.as_of = ancestors.as_of and wanted.file_id = ancestors.file_id
    inner join winners
        on
            wanted.as_of = winners.as_of and wanted.family = winners.family and wanted.anchor = winners.anchor
            and wanted.name = winners.name and lower(ancestors.ancestor) = winners.ancestor
    group by wanted.as_of, wanted.file_id, wanted.written, wanted.choice, wanted.spelled, wanted.family
    having max_by(winners.tied, ancestors.level) = 1
),

found as (
    select * from exact
    union all
    select
        as_of, file_id, written, choice, spelled, family,
        case when ignores_case then lower(module) else module end as module,
        distance
    from aliased_paths
    union all
    select *, 0 as distance from nearest
),

resolved as (
    select found.as_of, found.file_id, found.written, modules.file_id as included_file_id
    from found
    inner join modules
        on found.as_of = modules.as_of and found.family = modules.family and found.module = modules.module
    qualify rank() over (
        partition by found.as_of, found.file_id, found.written
        order by
            found.choice,
            found.distance,
            case when right(modules.full_path, length(found.spelled)) = found.spelled then 0 else 1 end
    ) = 1
),

-- Where a package is a folder, an import counts for the files that define what the importer uses,
-- or for all if none does.
exported as (
    select distinct blobs.as_of, blobs.file_id, blobs.family, blobs.module, symbols.name, symbols.role
    from blobs
    inner join symbols on blobs.blob_key = symbols.blob_key
    inner join traits on blobs.family = traits.family
    where traits.package_is_folder and left(symbols.name, 1) != lower(left(symbols.name, 1))
),

sought as (
    select distinct found.as_of, found.file_id, found.written, found.module, exported.name
    from found
    inner join exported on found.as_of = exported.as_of and found.file_id = exported.file_id
    where found.family = exported.family and exported.role = 'reference'
),

used as (
    select distinct sought.as_of, sought.file_id, sought.written, exported.file_id as included_file_id
    from sought
    inner join exported
        on sought.as_of = exported.as_of and sought.module = exported.module and sought.name = exported.name
    where exported.role = 'definition'
),

{{ re_exported('resolved', 'places', 'blobs', 'symbols') }}

select as_of, file_id, included_file_id
from re_exported
where file_id != included_file_id
union
select as_of, file_id, included_file_id
from used
where file_id != included_file_id
union
select resolved.as_of, resolved.file_id, resolved.included_file_id
from resolved
where resolved.file_id != resolved.included_file_id and not exists (
    select 1 from used
    where used.as_of = resolved.as_of and used.file_id = resolved.file_id and used.written = resolved.written
)
