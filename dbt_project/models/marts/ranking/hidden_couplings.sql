with strong as (
    select
        least(file, partner) as first_file,
        greatest(file, partner) as second_file,
        max(probability) as probability,
        max(updates) as updates
    from {{ ref('int_scope_relation') }}
    group by least(file, partner), greatest(file, partner)
    having max(probability) >= {{ var('hidden_coupling_probability', 0.3) }}
),

files as (
    select files.*, {{ name_facts('files') }}
    from {{ ref('files') }} as files
),

apart as (
    select
        strong.first_file,
        strong.second_file,
        strong.probability,
        coalesce(strong.updates, partners.updates) as updates,
        one.as_of,
        one.file_id as first_id,
        other.file_id as second_id
    from strong
    inner join files as one on strong.first_file = one.path
    inner join files as other on strong.second_file = other.path
    inner join {{ ref('int_partners') }} as partners
        on one.as_of = partners.as_of and one.file_id = partners.file_id and other.file_id = partners.partner_id
    where
        one.folder != other.folder
        and partners.weighted_updates >= {{ var('hidden_coupling_updates', 3) }}
        and one.role not in ('changelog', 'vendored') and other.role not in ('changelog', 'vendored')
        and coalesce(strong.updates >= {{ var('hidden_coupling_updates', 3) }}, true)
        and not (one.name = other.name and one.role = 'build' and other.role = 'build')
        {%- for named, subject in [('one', 'other'), ('other', 'one')] %}
            -- A test or a document that is named after a file or its folder plainly belongs to it.
            and not (
                {{ named }}.role in ('test', 'doc')
                and {{ named }}.core_name
                in ({{ subject }}.core_name, {{ letters_only('lower(' ~ subject ~ '.last_folder)') }})
            )
        {%- endfor %}
),

directed as (
    select as_of, first_id, second_id, first_id as from_id, second_id as to_id from apart
    union all
    select as_of, first_id, second_id, second_id as from_id, first_id as to_id from apart
),

referring as (
    select directed.first_id, directed.second_id
    from directed
    inner join files as naming on directed.from_id = naming.file_id
    inner join files as named on directed.to_id = named.file_id
    inner join {{ source('history', 'path_mentions') }} as mentions
        on naming.blob_id = mentions.blob_id and named.path = mentions.partner
    where mentions.is_named
    union
    select directed.first_id, directed.second_id
    from directed
    inner join {{ ref('int_includes') }} as includes
        on
            directed.as_of = includes.as_of
            and directed.from_id = includes.file_id
            and directed.to_id = includes.included_file_id
    union
    select directed.first_id, directed.second_id
    from directed
    inner join
        {{ ref('int_snapshot_blobs') }} as of_user
        on directed.as_of = of_user.as_of and directed.from_id = of_user.file_id
    inner join
        {{ ref('int_snapshot_blobs') }} as of_home
        on directed.as_of = of_home.as_of and directed.to_id = of_home.file_id
    inner join {{ ref('int_blob_symbols') }} as used on of_user.blob_key = used.blob_key
    inner join
        {{ ref('int_blob_symbols') }} as defined
        on of_home.blob_key = defined.blob_key and used.name = defined.name
    where used.role = 'reference' and defined.role != 'reference' and of_user.family = of_home.family
)

select apart.first_file, apart.second_file, apart.probability, apart.updates
from apart
left join referring on apart.first_id = referring.first_id and apart.second_id = referring.second_id
where referring.first_id is null
