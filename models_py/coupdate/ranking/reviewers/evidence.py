"""Gathers who wrote a change's lines and files. Lines come from git as it is now, and the rest from the warehouse."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from coupdate.git import Repositories, Repository
from coupdate.git.process import GitError
from coupdate.ranking.reviewers.spots import Spot
from coupdate.sources.git.blame import Origin, blame
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

MOST_BLAMED = 30  # files; git takes up to a second for each in a long history
_AT_ONCE = 4

# Lines that the change touches, lines that are suggested, commits to its files, commits to suggested files.
Kind = Literal["lines", "places", "files", "partners"]

_LISTED = """(select unnest(from_json(?, '["varchar"]')))"""
# To pass over a commit, git matches up all the lines that it changed. In a lock file that takes many seconds, and
# what a bot generated has no earlier author.
_PASSED_OVER = f"""
    select file, list(commit_id) from changes join commits using (source, commit_id)
    where file in {_LISTED} and noise in ('bot', 'reformat', 'revert')
        and file not in (select path from files where role = 'generated')
    group by file
"""
# The warehouse may have been built after the change, or on another branch.
_EARLIER = f"commit_id not in {_LISTED}"
_WORK = f"create or replace temp table earlier_work as select * exclude (lines) from contributions where {_EARLIER}"
_WRITERS = f"select distinct commit_id, author, credit from earlier_work where commit_id in {_LISTED}"
_HELD = f"select update_id from py_commits where update_id in {_LISTED}"
_FILES = f"select file, author, commit_id, authored_at, credit from earlier_work where file in {_LISTED}"
_PEOPLE = f"""
    select author, max_by(email, commit_seq), list(distinct lower(email)), list(authored_at), bool_and(is_bot)
    from commit_authors where {_EARLIER} group by author
"""


class Work(NamedTuple):
    """One person's part in one commit to one file."""

    kind: Kind
    author: str
    path: str
    commit_id: str
    authored_at: datetime
    weight: float
    lines: int = 0


@dataclass
class Person:
    email: str  # the latest
    addresses: list[str]  # all, in lower case
    commit_times: list[datetime]  # anywhere in the history
    is_bot: bool


@dataclass
class Evidence:
    now: datetime | None  # when the change starts; None without a repository
    work: list[Work] = field(default_factory=list)
    people: dict[str, Person] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def gather(
    con: Connection, spots: Sequence[Spot], starts: Mapping[Repository, str], later: Sequence[str], now: datetime | None
) -> Evidence:
    """`starts` has the commit of each repository that the change starts from. `later` commits do not lead there."""
    evidence = Evidence(now)
    con.execute(_WORK, [database.as_json(later)])
    for author, *facts in con.execute(_PEOPLE, [database.as_json(later)]).fetchall():
        evidence.people[author] = Person(*facts)
    _add_files(con, spots, evidence)
    _add_lines(con, _blamed(con, spots, starts, evidence.notes), evidence)
    con.execute("drop table earlier_work")
    return evidence


def _add_files(con: Connection, spots: Sequence[Spot], evidence: Evidence) -> None:
    weighed = {spot.path: spot for spot in reversed(spots) if spot.weight}
    for path, author, commit_id, time, credit in con.execute(_FILES, [database.as_json([*weighed])]).fetchall():
        spot = weighed[path]
        kind: Kind = "files" if spot.is_given else "partners"
        evidence.work.append(Work(kind, author, path, commit_id, time, credit * spot.weight))


Blamed = list[tuple[Spot, Origin, list[float]]]  # with the weight of each line that the commit wrote


def _blamed(con: Connection, spots: Sequence[Spot], starts: Mapping[Repository, str], notes: list[str]) -> Blamed:
    wanted = [spot for spot in spots if starts and (spot.lines or spot.pointed or spot.is_whole)]
    wanted.sort(key=lambda spot: (not spot.is_given, -len(spot.lines)))
    if sum(spot.is_given for spot in wanted) > MOST_BLAMED:
        notes.append(f"Lines were traced in the {MOST_BLAMED} most edited files. The others count by their commits.")
    wanted = wanted[:MOST_BLAMED]
    noise = dict(con.execute(_PASSED_OVER, [database.as_json([spot.path for spot in wanted])]).fetchall())

    def read(spot: Spot) -> Blamed:
        repository = Repositories(starts).holding(spot.path)
        try:
            return [*_origins(repository, starts[repository], spot, noise.get(spot.path, []))] if repository else []
        except GitError as error:
            notes.append(f"{spot.path} counts by its commits alone, since its lines cannot be traced: {error}")
            return []

    with ThreadPoolExecutor(_AT_ONCE) as pool:
        return [one for found in pool.map(read, wanted) for one in found]


def _origins(
    repository: Repository, start: str, spot: Spot, noise: Sequence[str]
) -> Iterator[tuple[Spot, Origin, list[float]]]:
    path = spot.path.removeprefix(repository.prefix)
    entry = repository.git("ls-tree", start, "--", f":(literal){path}").split(maxsplit=3)
    if entry[1:2] != ["blob"]:  # a new file, or a submodule
        return
    [(_, content)] = repository.blobs([entry[2]])
    if not content or b"\0" in content[:8000]:
        return
    if not (weights := spot.weights(content.decode(errors="replace").removesuffix("\n").split("\n"))):
        return
    # The warehouse may hold commits that git has since dropped.
    held = repository.git("rev-list", "--no-walk", "--ignore-missing", "--stdin", lines=noise).split() if noise else []
    written = defaultdict(list)
    for line, origin in blame(repository, start, path, weights, held).items():
        written[origin].append(weights[line])
    yield from ((spot, origin, own) for origin, own in written.items())


def _add_lines(con: Connection, blamed: Blamed, evidence: Evidence) -> None:
    """The warehouse knows a commit's co-authors, and whether it counts. Of a newer one there is only git's word."""
    commit_ids = database.as_json([origin.commit_id for _, origin, _ in blamed])
    writers: dict[str, list[tuple[str, float]]] = {held: [] for held in database.column(con, _HELD, [commit_ids])}
    for commit_id, author, credit in con.execute(_WRITERS, [commit_ids]).fetchall():
        writers[commit_id].append((author, credit))
    for spot, origin, weights in blamed:
        if origin.commit_id not in writers:
            writers[origin.commit_id] = [(origin.author, 1)]
            newcomer = Person(origin.email, [], [], is_bot="[bot]" in origin.author + origin.email)
            person = evidence.people.setdefault(origin.author, newcomer)
            person.addresses.append(origin.email.lower())
            person.commit_times.append(origin.authored_at)
        kind: Kind = "lines" if spot.is_given else "places"
        evidence.work += [
            Work(kind, author, spot.path, origin.commit_id, origin.authored_at, credit * sum(weights), len(weights))
            for author, credit in writers[origin.commit_id]
        ]
