"""Writes a file so that a reader, or a crash, finds either all of the old content or all of the new."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def save_whole(file: Path, content: bytes) -> None:
    """A file that exists keeps its permissions."""
    draft = file.with_name(f".{file.name}.{os.urandom(8).hex()}")
    try:
        with draft.open("xb") as output:
            output.write(content)
        with suppress(FileNotFoundError):
            shutil.copymode(file, draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
