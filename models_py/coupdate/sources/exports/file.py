"""Open an exported file: its bytes, its text and what kind of container it is."""

from __future__ import annotations

import gzip
import hashlib
import io
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from coupdate.errors import CoupdateError
from coupdate.progress import note
from coupdate.settings.imports import FileSettings, ImportSettings
from coupdate.sources.text import guess_encoding, read_bounded

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MAX_BYTES = 1 << 30
TOO_LARGE = f"holds more than {MAX_BYTES >> 20:,} MiB; export it in parts"

# Trackers and Subversion write these from pasted terminal output, although XML forbids them.
_NOT_XML = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])|x0*(?:[0-8bcefBCEF]|1[0-9a-fA-F]));"
)

Container = Literal["parquet", "json", "xml", "text"]


class EmptyError(CoupdateError):
    """A file that holds nothing."""


@dataclass(frozen=True)
class Export:
    """A file read once, so that a pipe works too."""

    path: Path
    data: bytes
    settings: FileSettings
    # Lists the repository's files. It is called only for a path that is in doubt.
    list_files: Callable[[], set[str]] = set

    @cached_property
    def known_paths(self) -> set[str]:
        return self.list_files()

    def is_known(self, path: str) -> bool:
        return path.replace("\\", "/").removeprefix("./") in self.known_paths

    def error(self, problem: str) -> CoupdateError:
        return CoupdateError(f"{self.path}: {problem}")

    def advice(self, setting: str) -> str:
        """Where to write a setting for this file alone."""
        return f'set {setting} under [imports.files."{self.path.name}"] in coupdate.toml'

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @cached_property
    def text(self) -> str:
        """The text, with every line end as a line feed."""
        return self.exact_text.replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def exact_text(self) -> str:
        named = self.settings.encoding
        encoding = named or guess_encoding(self.data)
        try:
            text = io.TextIOWrapper(io.BytesIO(self.data), encoding or "utf-8", newline="").read()
        except (ValueError, LookupError) as error:
            raise self.error(
                f"cannot be read as text ({error}). Save a workbook as CSV and unpack an archive; "
                f"for text, save all of it in one encoding or {self.advice('encoding')}"
            ) from error
        if encoding and not (named or text.isascii() or encoding.lower().startswith("utf")):
            note(
                f"{self.path} is not UTF-8 throughout, so all of it is read as {encoding}. If it has another encoding, "
                f"{self.advice('encoding')}. If it mixes encodings, save it again in one."
            )
        return text.removeprefix("\ufeff")

    @cached_property
    def container(self) -> Container:
        if self.data.startswith(b"PAR1"):
            return "parquet"
        # JSON under a comment or a code fence is still JSON, so that the message is about that line.
        if re.match(r'\s*(?:(?://|```).*\n\s*+)?(\{\s*["}]|\[\s*[\[\]{])', self.text):
            return "json"
        return "xml" if re.match(r"\s*<[?!A-Za-z]", self.text) else "text"

    def xml(self) -> Element:
        from defusedxml import DefusedXmlException, ElementTree

        try:
            return ElementTree.fromstring(_NOT_XML.sub("", self.text.lstrip()))
        except DefusedXmlException as error:
            raise self.error("declares XML entities, which are never resolved") from error
        except ElementTree.ParseError as error:
            raise self.error(f"is not valid XML, or is cut short: {error}") from error


def open_export(path: Path, settings: ImportSettings | None = None, list_files: Callable[[], set[str]] = set) -> Export:
    """Read a file, unpacking gzip. Raises CoupdateError if it is unreadable, empty or too large."""
    try:
        with path.open("rb") as file:
            packed = file.peek(2).startswith(b"\x1f\x8b")
            data = read_bounded(gzip.GzipFile(fileobj=file) if packed else file, MAX_BYTES)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise CoupdateError(f"{path}: the gzip data is damaged or cut short ({error})") from error
    except OSError as error:
        raise CoupdateError(f"{path}: {error.strerror}") from error
    export = Export(path, data, (settings or ImportSettings()).for_file(path), list_files)
    if len(data) > MAX_BYTES:
        raise export.error(TOO_LARGE)
    if not data or data.isspace():
        raise EmptyError(f"{path}: the file is empty")
    return export
