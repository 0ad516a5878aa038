"""`svn log -v --xml`."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from coupdate.sources.logs.records import (
    Change,
    LogError,
    Update,
    by_number,
    clean_path,
    iso_time,
)


def read(log: Element) -> list[Update]:
    """The revisions, oldest first, with server paths."""
    if log.tag != "log":
        raise LogError(f"its root element is <{log.tag[:40]}>, where svn writes <log>")
    # Nested entries (--use-merge-history) repeat revisions of other branches.
    entries = log.findall("logentry")
    if entries and log.find("logentry/paths") is None:
        raise LogError("it lists no paths; export it again with `svn log -v --xml`")
    return by_number([_update(entry) for entry in entries if entry.find("paths") is not None])


def _update(entry: Element) -> Update:
    revision = entry.get("revision", "").strip()
    if not re.fullmatch(r"\d{1,18}", revision):
        raise LogError(f"a <logentry> has the revision {revision[:40]!r}, which is not a number")
    if not (date := entry.findtext("date", "").strip()):
        raise LogError(f"revision {revision} has no <date>")
    return Update(
        revision,
        iso_time(date, f"revision {revision}"),
        entry.findtext("author", "").strip() or None,
        message=entry.findtext("msg", "").strip() or None,
        changes=[change for path in entry.iterfind("paths/path") for change in _changes(path, revision)],
    )


def _changes(element: Element, revision: str) -> list[Change]:
    path = clean_path(element.text or "")
    source = clean_path(element.get("copyfrom-path", "")) or None
    # Servers before 1.6 leave the kind empty.
    is_folder = {"dir": True, "file": False}.get(element.get("kind", ""))
    removed, added = Change(path, "D", None, is_folder), Change(path, "A", source, is_folder)
    match element.get("action"):
        case "M":
            return [Change(path, "M", None, is_folder)]
        case "A":
            return [added]
        case "D":
            return [removed]
        case "R":  # replaced, not renamed
            return [removed, added]
        case other:
            raise LogError(f"revision {revision} has the unknown action {other!r} for {path!r}")
