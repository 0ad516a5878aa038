"""What a dbt project's YAML declares and refers to, written as Python: a source is a class that holds its tables."""

import re
from collections import defaultdict

from coupdate.sources.parsing.embedded import Code
from coupdate.sources.parsing.embedded.dbt_templates import calls_in
from coupdate.sources.parsing.languages.documents import YAML
from coupdate.sources.parsing.sections import keys

_NAME = re.compile(r"""["']?([^\W\d]\w*)["']?\s*(?:#.*)?""")


def code_in(text: str) -> Code:
    for number, line in enumerate(text.split("\n"), 1):
        yield from ((number, call) for call in calls_in(line.partition("#")[0]))
    sources: dict[int, tuple[int, str]] = {}
    tables: dict[int, list[tuple[int, str]]] = defaultdict(list)
    source = 0
    for key in keys(text, YAML):
        if key.names == ("sources", "tables"):
            source = key.mapping
        elif key.names[-1] == "name" and (name := _NAME.fullmatch(key.value)):
            if key.names[:-1] in (("models",), ("seeds",)):
                yield key.first, f"ref('{name[1]}')"
            elif key.names[:-1] == ("sources",):
                sources[key.mapping] = key.first, name[1]
            elif key.names[:-1] == ("sources", "tables"):
                tables[source].append((key.first, f" {name[1]} = 0"))
    for source, (number, title) in sources.items():
        yield from [(number, f"class {title}:"), *tables[source], (number, " pass")]
