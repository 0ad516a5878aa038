"""What a report may say about the logs that it is given."""

import codecs
from dataclasses import dataclass

from coupdate.errors import CoupdateError

MAAT_FORMATS = ("git", "git2", "hg", "p4", "svn", "tfs")


@dataclass(frozen=True)
class LogOptions:
    encoding: str | None = None  # in place of the one that is set or found
    format: str | None = None  # a log of another one is refused
    may_be_empty: bool = False

    def __post_init__(self) -> None:
        if self.format not in (None, *MAAT_FORMATS):
            raise CoupdateError(f"The version control is one of {', '.join(MAAT_FORMATS)}, and not {self.format}.")
        try:
            codecs.lookup(self.encoding or "utf-8")
        except LookupError:
            raise CoupdateError(f"There is no encoding {self.encoding}. Examples: UTF-16, cp1252, Shift_JIS.") from None
