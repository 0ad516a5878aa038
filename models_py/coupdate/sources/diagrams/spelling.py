"""When a name in a diagram and a name in the code count as the same."""

import re
from functools import lru_cache
from typing import NamedTuple, Self

# Every object has these, whether or not its class spells them out.
_UNIVERSAL = re.compile(
    r"__\w+__|_*init_+|_+(?:con|de)struct|(?i:constructor|to_?s(?:tring)?|equals|(?:get)?hash_?code)"
)
_ACCESSOR = re.compile(r"_*(?:[gG]et|[sS]et|[iI]s|[hH]as)(?:_|(?=[A-Z]))(\w+)")


@lru_cache(50_000)
def key(name: str) -> str:
    """The same for `itemCount`, `item_count`, `_itemCount` and `m_itemCount`."""
    return re.sub(r"^m_(?=\w)|[\W_]", "", name).lower()


def is_accessor(name: str) -> bool:
    return bool(_ACCESSOR.fullmatch(name))


class Spelling(NamedTuple):
    key: str
    property_key: str | None  # of what it gives access to; None for a private field, which gives none

    @classmethod
    def of(cls, name: str, *, is_hidden: bool = False) -> Self:
        found = _ACCESSOR.fullmatch(name)
        return cls(key(name), None if is_hidden else key(found[1] if found else name))

    def matches(self, other: "Spelling") -> bool:
        """A diagram may show a property for a getter, or a getter for a property. A getter is not its setter."""
        is_accessed = self.property_key == other.property_key and self.property_key in (self.key, other.key)
        return self.key == other.key or is_accessed


def is_universal(method: str, owner: str) -> bool:
    """A constructor, or a method that every object inherits. Neither says whether a diagram is out of date."""
    return key(method) == key(owner) or bool(_UNIVERSAL.fullmatch(method))
