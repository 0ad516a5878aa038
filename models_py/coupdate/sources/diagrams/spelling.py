"""When a name in a diagram and a name in the code count as the same."""

import re

# Every object has these, whether or not its class spells them out.
_UNIVERSAL = re.compile(
    r"__\w+__|_*init_+|__(?:con|de)struct|(?i:constructor|to_?s(?:tring)?|equals|(?:get)?hash_?code)"
)
_ACCESSOR = re.compile(r"_*(?:[gG]et|[sS]et|[iI]s|[hH]as)(?:_|(?=[A-Z]))(\w+)")


def key(name: str) -> str:
    """The same for `itemCount`, `item_count`, `_itemCount` and `m_itemCount`."""
    return re.sub(r"^m_(?=\w)|[\W_]", "", name).lower()


def property_key(name: str) -> str | None:
    """For a getter or a setter, the key of what it gives access to."""
    found = _ACCESSOR.fullmatch(name)
    return key(found[1]) if found else None


def are_same(name: str, other: str) -> bool:
    """A diagram may show a field for a getter, or a getter for a field or a property."""
    return key(name) in (key(other), property_key(other)) or property_key(name) == key(other)


def is_universal(method: str, owner: str) -> bool:
    """A constructor, or a method that every object inherits. Neither says whether a diagram is out of date."""
    return key(method) == key(owner) or bool(_UNIVERSAL.fullmatch(method))
