select role, priority, pattern
from {{ ref('path_patterns') }}
