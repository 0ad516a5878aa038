"""A text that is too long for an address stays in the app's memory, and the address has a name for it."""

import hashlib
import re
from threading import Lock
from urllib.parse import quote_plus

from cachetools import LRUCache

_LONGEST_IN_ADDRESS = 4_000  # characters once encoded; servers refuse much longer addresses
_NAME = re.compile(r"kept-[0-9a-f]{32}")

_kept: LRUCache[str, str] = LRUCache(256 << 20, getsizeof=len)
_lock = Lock()


def to_address(text: str) -> str:
    content = text.encode(errors="replace")
    if len(text) <= _LONGEST_IN_ADDRESS and len(quote_plus(content)) <= _LONGEST_IN_ADDRESS:
        return text
    name = f"kept-{hashlib.sha256(content).hexdigest()[:32]}"
    with _lock:
        _kept[name] = text
    return name


def from_address(value: str) -> str | None:
    """None for a name from before the app was started again."""
    with _lock:
        return _kept.get(value) if _NAME.fullmatch(value) else value
