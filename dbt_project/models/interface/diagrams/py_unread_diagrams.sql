select files.path, reads.error, reads.format is not null as is_partly_read
from {{ ref('files') }} as files
inner join {{ source('drawings', 'diagram_reads') }} as reads on files.blob_id = reads.blob_id
where reads.error is not null
union all
select diagram as path, null as error, false as is_partly_read
from {{ ref('int_diagrams') }}
where blob_id not in (
    select drawn.blob_id from {{ source('drawings', 'diagram_reads') }} as drawn
    where drawn.format is not null
)
