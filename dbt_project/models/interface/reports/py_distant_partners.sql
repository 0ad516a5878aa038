-- Every pair that can be hidden coupling, in any period, is among these.
select one.blob_id, other.path as partner
from {{ ref('int_partners') }} as partners
inner join {{ ref('files') }} as one on partners.as_of = one.as_of and partners.file_id = one.file_id
inner join {{ ref('files') }} as other on partners.partner_id = other.file_id
where
    one.folder != other.folder
    and partners.weighted_updates >= {{ var('hidden_coupling_updates', 3) }}
    and one.role not in ('changelog', 'vendored') and other.role not in ('changelog', 'vendored')
