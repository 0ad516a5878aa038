"""What a dbt project's YAML declares and refers to, written as Python: a source is a class that holds its tables."""

from collections.abc import Iterator

import yaml

from coupdate.sources.parsing.embedded import Code
from coupdate.sources.parsing.embedded.dbt_templates import calls_in


def code_in(text: str) -> Code:
    for number, line in enumerate(text.split("\n"), 1):
        yield from ((number, call) for call in calls_in(line.partition("#")[0]))
    try:
        root = yaml.compose(text, yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError):
        return
    for kind in ("models", "seeds"):
        yield from ((number, f"ref('{name}')") for number, name, _ in _named(root, kind))
    for number, name, source in _named(root, "sources"):
        yield number, f"class {name}:"
        yield from ((at, f" {table} = 0") for at, table, _ in _named(source, "tables"))
        yield number, " pass"


def _named(holder: yaml.Node | None, key: str) -> Iterator[tuple[int, str, yaml.Node]]:
    """The items of a list that have a plain name, each after the line and the text of that name."""
    listed = _value(holder, key)
    for item in listed.value if isinstance(listed, yaml.SequenceNode) else ():
        name = _value(item, "name")
        if isinstance(name, yaml.ScalarNode) and name.value.isidentifier():
            yield name.start_mark.line + 1, name.value, item


def _value(holder: yaml.Node | None, key: str) -> yaml.Node | None:
    pairs = holder.value if isinstance(holder, yaml.MappingNode) else ()
    return next((value for name, value in pairs if name.value == key), None)
