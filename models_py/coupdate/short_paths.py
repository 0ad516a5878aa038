"""Names for files that fit in a table."""

from collections import Counter

_FITS = 36


def shorten(paths: list[str]) -> dict[str, str]:
    """A long path becomes its shortest ending that no other file has."""
    endings = {path: _endings(path) for path in paths}
    owners = Counter(ending for own in endings.values() for ending in own)
    names = {}
    for path, own in endings.items():
        ending = next((ending for ending in own if owners[ending] == 1), path)
        names[path] = path if len(path) <= _FITS or ending == path else f"…/{ending}"
    return names


def _endings(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[-count:]) for count in range(1, len(parts) + 1)]
