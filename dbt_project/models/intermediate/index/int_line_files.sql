with lines as (
    select files.as_of, files.file_id, lines.line_key
    from {{ ref('int_indexed_files') }} as files
    inner join {{ source('parsing', 'blob_lines') }} as lines on files.blob_key = lines.blob_key
),

counted as (
    select as_of, line_key, cast(count(*) as int) as files
    from lines
    group by as_of, line_key
    having count(*) <= 15
)

select lines.as_of, lines.line_key, lines.file_id, counted.files
from lines
inner join counted on lines.as_of = counted.as_of and lines.line_key = counted.line_key
