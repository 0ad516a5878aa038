"""Cuts text into identifiers and line keys, in the same way for files and for diffs."""

import re
from collections import Counter
from zlib import crc32

# Longer runs are hashes or encoded data.
IDENTIFIER = re.compile(r"\b[^\W\d]\w{1,63}\b")
_SHORTEST_LINE = 12  # shorter lines, such as `return 0;`, stand everywhere


def identifiers(text: str) -> Counter[str]:
    """Names and words as written, with their counts."""
    return Counter(IDENTIFIER.findall(text))


def line_keys(text: str) -> set[int]:
    """An unsigned 32-bit key for each distinct line, whatever its indentation."""
    lines = set(map(bytes.strip, text.encode(errors="replace").splitlines()))
    return {crc32(line) for line in lines if len(line) >= _SHORTEST_LINE}
