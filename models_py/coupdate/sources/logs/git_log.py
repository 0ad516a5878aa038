"""code-maat's two layouts of `git log`, with the files as `--numstat`, `--name-status` or `--name-only` list them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import chain, islice, pairwise

from coupdate.sources.logs.git_files import LISTINGS, STAT, Listing, read_files
from coupdate.sources.logs.git_merges import Entry, without_merges
from coupdate.sources.logs.records import LogError, Update, iso_time, numbered_lines, unexpected

COMMAND = "git log --numstat --summary --date=iso --pretty=format:'[%h] %aN %ad %s'"

_DATE = r"(?P<date>\d{4,12}-\d\d-\d\d(?:[T ]\d\d:\d\d:\d\d(?:Z| ?[+-]\d[\d:]{3,12})?)?)"
_HASH = r"(?P<id>[0-9a-f]{1,64})"
# The Windows command prompt passes the format's single quotes on to git, which prints them.
# The second of each pair is for a commit whose date git cannot read, and so leaves empty.
GIT_HEADERS = (
    re.compile(rf"'?\[{_HASH}\] (?P<author>.{{0,300}}?) ?{_DATE}(?: (?P<message>.*)|'?)$"),
    re.compile(r"'?\[(?P<id>[0-9a-f]{4,64})\](?:$| (?P<author>.{0,300}?)(?:  (?P<message>.*))?$)"),
)
GIT2_HEADERS = (re.compile(rf"'?--{_HASH}--{_DATE}--(?P<author>.*)"), re.compile(rf"'?--{_HASH}----(?P<author>.*)"))

# What `log.showSignature` adds, and git's complaints when they went to the same file.
_CHATTER = re.compile(
    r"(?:gpg|gpgsm|warning|error|hint) ?: | *(?:Primary key|Subkey) fingerprint: |(?:Good|Bad) \"git\" signature"
    r"|No signature$|No principal matched|Unable to open allowed keys|Could not verify signature"
    r"|Signature verification failed|merged tag '|parent #\d+, tagged '|tag \S+ names a non-parent"
)
_NOTE_PATH = re.compile(r"(?:[0-9a-f]{2}/?){20}(?:(?:[0-9a-f]{2}/?){12})?")
_STASH = re.compile(r"(?:WIP|index|untracked files) on (?:\S+|\(no branch\)): [0-9a-f]{4,64} ")

Lines = list[tuple[int, str]]


def read_git(text: str) -> list[Update]:
    """`--pretty=format:'[%h] %aN %ad %s'`."""
    return _read(text, GIT_HEADERS)


def read_git2(text: str) -> list[Update]:
    """`--pretty=format:'--%h--%ad--%aN'`."""
    return _read(text, GIT2_HEADERS)


def _read(text: str, headers: tuple[re.Pattern[str], ...]) -> list[Update]:
    commits = list(_commits(text, headers))
    if not any(update.time for update, _ in commits):
        raise LogError(f"its dates cannot be read. Export it again with: {COMMAND}")
    listing = _listing(chain.from_iterable(lines for _, lines in commits))
    if not _is_oldest_first([update for update, _ in commits]):
        commits.reverse()
    entries, arrowed = [], set[str]()
    for update, lines in commits:
        update.changes, counts = read_files(lines, listing, arrowed)
        if not _is_gits_own(update):
            entries.append(Entry(update, counts))
    return without_merges(entries)


def _is_gits_own(update: Update) -> bool:
    """`--all` also lists the commits in which git keeps notes and stashes. A note's path is an object's id."""
    subject = update.message or ""
    is_note = bool(update.changes) and all(_NOTE_PATH.fullmatch(change.path) for change in update.changes)
    return (is_note and (not subject or "note" in subject.lower())) or bool(_STASH.match(subject))


def _commits(text: str, headers: tuple[re.Pattern[str], ...]) -> Iterator[tuple[Update, Lines]]:
    """Each header, with the numbered lines that follow it."""
    update, lines = None, Lines()
    for number, line in numbered_lines(text):
        unquoted = line.removesuffix("'") if line.startswith("'") else line
        if line.startswith(("[", "--", "'")) and (found := headers[0].match(unquoted) or headers[1].match(unquoted)):
            if update:
                yield update, lines
            parts, lines = found.groupdict(), []
            time = _time(parts.get("date"), number)
            update = Update(parts["id"], time, parts["author"] or None, message=parts.get("message"))
        elif update and line and not _CHATTER.match(line):
            lines.append((number, line))
        elif LISTINGS["numstat"].match(line):  # a prompt or a warning may come first, but no commit's files
            raise unexpected(number, line, "a commit's header")
    if update:
        yield update, lines


def _listing(lines: Iterator[tuple[int, str]]) -> Listing:
    """How the log lists files, going by its first lines."""
    sample = [line for _, line in islice(lines, 1000)]
    matches = Counter(name for name, pattern in LISTINGS.items() for line in sample if pattern.match(line))
    if any(line.startswith("diff --") for line in sample):
        raise LogError(f"it holds patches. Export it again with: {COMMAND}")
    if matches["name-only"] > 2 * (matches["numstat"] + matches["name-status"]):
        return "name-only"
    if matches["numstat"] or matches["name-status"]:
        return "numstat" if matches["numstat"] >= matches["name-status"] else "name-status"
    flaw = "--stat shortens paths" if any(map(STAT.match, sample)) else "it lists no files"
    raise LogError(f"{flaw}. Export it again with: {COMMAND}")


def _time(text: str | None, number: int) -> datetime | None:
    """None for what git prints of a broken clock or zone."""
    year, _, rest = (text or "0").partition("-")
    if not text or not 1970 <= int(year) <= 2100 or re.search(r":\d\d ?[+-](?!(?:[01]\d|2[0-3]):?[0-5]\d$)", rest):
        return None
    time = iso_time(text, f"line {number}")
    return time if 1970 <= time.year <= 2100 else None


def _is_oldest_first(updates: list[Update]) -> bool:
    """Whether the log was written with --reverse. Author dates only mostly follow git's order."""
    times = [update.time for update in updates if update.time]
    return sum((a < b) - (a > b) for a, b in pairwise(times)) > 0
