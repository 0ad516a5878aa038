select diagrams.diagram, diagrams.blob_id, names.box, names.position, names.kind, names.name
from {{ ref('diagram_names') }} as names
inner join {{ ref('int_diagrams') }} as diagrams on names.diagram_id = diagrams.diagram_id
where names.line is null
