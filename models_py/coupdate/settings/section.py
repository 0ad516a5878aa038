"""The base of every table of `coupdate.toml`."""

import msgspec


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A mistyped name is an error, never a silent default."""
