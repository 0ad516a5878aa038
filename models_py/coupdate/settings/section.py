"""The base of every table of `coupdate.toml`."""

import msgspec


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A mistyped name is an error, never a silent default."""


def problem_in(error: Exception) -> str:
    """msgspec's message, with a place written as the user writes it: `history.since`, not `$.history.since`."""
    return str(error).replace("`$.", "`")
