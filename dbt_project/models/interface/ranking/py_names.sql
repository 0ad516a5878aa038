select name_id, as_of, term, files, definers
from {{ replaceable('int_names') }}
