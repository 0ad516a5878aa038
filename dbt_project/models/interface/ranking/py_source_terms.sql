select files.as_of, files.path, files.terms, terms.term
from {{ replaceable('int_indexed_files') }} as files
inner join {{ ref('int_blob_terms') }} as terms on files.blob_key = terms.blob_key
where files.role in ('source', 'header')
