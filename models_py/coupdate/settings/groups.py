"""The `[components]` and `[teams]` settings: names for groups of files and of people."""

from typing import Annotated

from msgspec import Meta

_Text = Annotated[str, Meta(pattern=r"\S")]

# Each name has one pattern or member, or a list of them.
Groups = dict[_Text, _Text | Annotated[tuple[_Text, ...], Meta(min_length=1)]]


def listed(groups: Groups) -> dict[str, tuple[str, ...]]:
    return {name: (items,) if isinstance(items, str) else items for name, items in groups.items()}
