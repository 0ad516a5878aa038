"""Tells a changelog's old releases from the part in which new entries go."""

import re

from coupdate.ranking.places.lines import Lines, Shape

_RELEASE = re.compile(rb"[#= ]*(?:[A-Za-z][\w-]* +){0,2}\[?v?(\d{1,9})\.(\d{1,9})(?:\.(\d{1,9}))?")
_OPEN_RELEASES = 2  # the next feature release, and the next one with only fixes


def old_releases(lines: Lines) -> range:
    """The lines of all releases but the latest two, whether those stand first or last."""
    releases = [
        (at, [int(number or 0) for number in found.groups()])
        for at, text in enumerate(lines.texts)
        if (found := _RELEASE.match(text)) and (text.startswith((b"#", b"=")) or lines.shapes[at] & Shape.HEAD)
    ]
    if len(releases) <= _OPEN_RELEASES:
        return range(0)
    if releases[0][1] > releases[-1][1]:
        return range(releases[_OPEN_RELEASES][0], len(lines))
    return range(releases[0][0], releases[-_OPEN_RELEASES][0])
