"""Finds image files and reads their bytes. Nothing here imports an image library."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath

from coupdate.bundled import SHIPPED
from coupdate.errors import CoupdateError
from coupdate.progress import note

SHIPPED_MODEL = SHIPPED / "diagrams.npz"
MAX_BYTES = 64 << 20
TOO_MANY_BYTES = f"the file is over the limit of {MAX_BYTES >> 20} MiB"
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp")
_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{13}\0\0\0|II[*+]\0|MM\0[*+]|RIFF.{4}WEBP", re.DOTALL)


class ImageError(CoupdateError):
    """One image cannot be read. Callers with many images report it and go on."""


def named_like_image(path: str | PurePath) -> bool:
    return str(path).lower().endswith(SUFFIXES)


def starts_like_image(data: bytes) -> bool:
    return _SIGNATURE.match(data) is not None


def shown(path: Path) -> str:
    """A path as text that JSON can hold, even if its name is not UTF-8."""
    return os.fsencode(path).decode(errors="backslashreplace")


def read_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():  # Opening a pipe could wait for ever.
            raise ImageError("not a regular file" if path.exists() else "no such file")
        if path.stat().st_size > MAX_BYTES:
            raise ImageError(TOO_MANY_BYTES)
        return path.read_bytes()
    except OSError as error:
        raise ImageError(f"cannot read the file: {error.strerror}") from None


def find_images(paths: Iterable[Path]) -> list[Path]:
    """Each file that is named, and the images under each folder, once."""
    return list(dict.fromkeys(file for path in paths for file in (_walk(path) if path.is_dir() else [path])))


def _walk(top: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(top, onerror=lambda error: note(f"Skipped: {error}")):
        folders[:] = sorted(name for name in folders if name not in (".git", "__MACOSX"))
        # macOS keeps the metadata of x.png in ._x.png.
        yield from filter(_is_image, (Path(folder, name) for name in sorted(names) if not name.startswith("._")))


def _is_image(path: Path) -> bool:
    if named_like_image(path):
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return starts_like_image(file.read(32))
    except OSError:
        return False
