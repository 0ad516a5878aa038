"""Half-done changes from real histories, with the file ranker's answer to each, cached on disk."""

import pickle
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from coupdate import Codebase
from coupdate.api.session import Session
from coupdate.git import Repositories, Repository
from coupdate.pipeline.request import Request
from coupdate.ranking.places.half_done import Case, cases_of, latest_changes
from coupdate.ranking.places.past import KnownFile, KnownFiles, Past
from coupdate.warehouse.record import Stage
from ranker_corpus import OTHERS, REFERENCE

# Each stops before the first commit on which anything is scored. The file ranker has not seen the last two.
REVISIONS = {name: history.revision for name, history in REFERENCE.items()} | {
    "flask": "905e5c23e8c5f6362b38ec1b5526fe999f491229",
    "werkzeug": OTHERS["werkzeug"].revision,
    "express": "a3714473",
    "sinatra": "cb22afd7",
}
# These end where those above begin, and only add questions with a diff. A name starts with that of its clone.
MORE = {
    "tokio-earlier": "2cd4f4ab46",
    "redis-earlier": "e8771efda9",
    "caddy-earlier": "f2a7e7c966",
}
CHANGES = 480
_BUILT_EVERY = 60  # changes; a user's warehouse lags too
_ASKED_AT_ONCE = 15


@dataclass
class Stretch:
    """The changes after one build, each as its parent commit and its cases."""

    past: Past
    files: dict[str, KnownFile]
    changes: list[tuple[str, list[Case]]]


def clone_of(name: str) -> str:
    return name.partition("-")[0]


def collect(name: str, clones: Path, cache: Path) -> None:
    stored, copy = cache / f"{name}.cases", cache / f"{name}.git"
    if stored.exists():
        return
    if not copy.exists():
        subprocess.run(["git", "clone", "--quiet", "--bare", "--shared", clones / clone_of(name), copy], check=True)
    repository, found = Repository(copy, True), []
    changes = latest_changes(repository, (REVISIONS | MORE)[name], CHANGES)
    shutil.rmtree(cache / name, ignore_errors=True)
    for start in range(0, len(changes), _BUILT_EVERY):
        repository.git("update-ref", "--no-deref", "HEAD", changes[start].parent)
        codebase = Codebase(copy, warehouse=cache / name)
        codebase.refresh(Request(stage=Stage.INDEXED))
        session = Session(codebase.warehouse, small=True)
        later = changes[start : start + _BUILT_EVERY]
        made = [(one.parent, cases_of(repository, one, only_diffs=name in MORE)) for one in later]
        stretch = Stretch(Past.read(session.con), KnownFiles(session.con, session.answerer.as_of).by_path, made)
        for at in range(0, len(later), _ASKED_AT_ONCE):
            changed = session.present.drift(repository).changes(later[at].parent, {})
            session.present.show(Repositories([repository]), changed)
            _rank_files(session, [case for _, cases in stretch.changes[at : at + _ASKED_AT_ONCE] for case in cases])
        session.close()
        found.append(stretch)
    stored.write_bytes(pickle.dumps(found))


def stretches(name: str, cache: Path) -> list[Stretch]:
    found: list[Stretch] = pickle.loads((cache / f"{name}.cases").read_bytes())
    return found


def _rank_files(session: Session, cases: list[Case]) -> None:
    if cases:
        ranking = session.answerer.rank([case.question for case in cases], 100)
        for row, number in enumerate(ranking.features.question_id):
            cases[number].files.append((ranking.paths[row], float(ranking.probability[row]), float(ranking.alarm[row])))
