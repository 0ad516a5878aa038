"""From a stream to bytes, and from the bytes of source files, diffs and batches to text."""

import codecs
import io
import json
from collections.abc import Callable
from typing import BinaryIO


def read_bounded(file: BinaryIO | io.BufferedIOBase, limit: int) -> bytes:
    """Read to the end, or until past the limit. `file.read(limit)` would reserve that much memory for any file."""
    content = io.BytesIO()
    while content.tell() <= limit and (chunk := file.read(1 << 20)):
        content.write(chunk)
    return content.getvalue()


def decode(content: bytes) -> str:
    """UTF-8, or the UTF-16 that Windows tools write. Other bytes are spelled out, as in `caf\\xe9`.

    No code page is guessed: a guess could differ between a file and its diff, and their lines would no longer match.
    """
    return content.decode(json.detect_encoding(content), "backslashreplace")


def guess_encoding(content: bytes) -> str | None:
    """For a file that is read on its own, such as an export or a diagram. None if it seems to be no text."""
    import chardet

    # Today's programs write no code page of DOS or the old Macs, and a lone `ü` would pass for one.
    in_use = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO
    return chardet.detect(content, encoding_era=in_use, max_bytes=len(content) or 1)["encoding"]


def decoder(start: bytes) -> Callable[[bytes, bool], str]:
    """`decode` for a stream that starts with these bytes. It takes each piece, and whether that is the last."""
    return codecs.getincrementaldecoder(json.detect_encoding(start))("backslashreplace").decode


def file_text(content: bytes) -> str | None:
    """None for a binary file: one with a zero near its start, as git tells them. In UTF-16, a zero character."""
    head = content[:8000]
    has_zero = "\0" in decode(head) if head.startswith((codecs.BOM_LE, codecs.BOM_BE)) else b"\0" in head
    return None if has_zero else decode(content)
