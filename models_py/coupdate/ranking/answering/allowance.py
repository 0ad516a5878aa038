"""Keeps the share of committed changes that `check` warns about true, however a project drifts.

Each change that is committed as it was checked earns a part of a false alarm, and one that got a warning spends a
whole one. The thresholds follow the balance. This is online conformal prediction: it needs no build and no model.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from coupdate.digests import digest
from coupdate.git import Repository
from coupdate.git.process import GitError, unquote
from coupdate.ranking.answering.change import Change
from coupdate.saving import save_whole
from coupdate.settings.check import CheckSettings

_AIM = 0.85  # of the allowed rate; the rest pays for the warnings that it takes to notice a drift
_DOUBLES_EVERY = 2  # false alarms in the balance
_MOST_OWED, _MOST_SAVED = 12, 3
_RULES_YIELD = 0.125  # fixed rules are right more often than the models, so they give way only below this scale
_MOST_WAITING = 200
_MOST_COMMITS = 100
_ID_LETTERS = 4  # git shortens a blob's id to no fewer


class Ledger(msgspec.Struct):
    balance: Annotated[float, msgspec.Meta(ge=-_MOST_OWED, le=_MOST_SAVED)] = 0
    start: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]*$")] = ""  # of the last change that was checked
    waiting: dict[str, bool] = {}  # for the digest of each change that is not committed yet, whether it got a warning

    @property
    def scale(self) -> float:
        """By how much to multiply the share of changes that the models may warn about."""
        return float(2 ** (self.balance / _DOUBLES_EVERY))

    def count(self, is_warned: bool, false_alarm_rate: float) -> None:
        self.balance = min(max(self.balance + _AIM * false_alarm_rate - is_warned, -_MOST_OWED), _MOST_SAVED)


class Allowance:
    """What is left for one question. The ledger is a file beside the warehouse, and losing it does little harm."""

    def __init__(self, warehouse_folder: Path, settings: CheckSettings, change: Change | None) -> None:
        self._file, self._change = warehouse_folder / "warehouse.checks.json", change
        self._ledger = ledger = Ledger()
        with suppress(OSError, msgspec.DecodeError):
            self._ledger = ledger = msgspec.json.decode(self._file.read_bytes(), type=Ledger)
        if change and change.pending and change.start and change.start != ledger.start:
            for committed in (
                _committed(change.pending.repository, ledger.start, change.start) if ledger.waiting else ()
            ):
                if committed in ledger.waiting:
                    ledger.count(ledger.waiting.pop(committed), settings.false_alarm_rate)
            ledger.start = change.start
            if ledger.waiting or ledger.balance:
                self._save()
        self.for_models = min(settings.false_alarm_rate * ledger.scale, 0.5)
        for_rules = settings.false_alarm_rate * min(ledger.scale / _RULES_YIELD, 1)
        self.settings = msgspec.structs.replace(settings, false_alarm_rate=for_rules)

    def note(self, *, is_warned: bool) -> None:
        """Remember what `check` said. It counts only if the change is committed as it is now."""
        if not (self._change and self._change.checked):
            return
        key = _digest(
            (edit.old_path, "" if edit.is_deleted or edit.is_moved else "".join(edit.blob_ids[1:]))
            for edit in self._change.question.edits
            if not edit.is_new
        )
        others = [item for item in self._ledger.waiting.items() if item[0] != key]
        self._ledger.waiting = dict([*others, (key, is_warned)][-_MOST_WAITING:])
        self._save()

    def _save(self) -> None:
        with suppress(OSError):  # an answer is good even where the warehouse is read-only
            save_whole(self._file, msgspec.json.encode(self._ledger))


def _digest(files: Iterable[tuple[str, str]]) -> str:
    """Of each path and its new blob. New files are left out, since a working tree has some that are never committed."""
    return digest(sorted((path, blob_id[:_ID_LETTERS]) for path, blob_id in files))[:16]


def _committed(repository: Repository, since: str, until: str) -> Iterator[str]:
    """The digest of each change on the main line between two commits, oldest first. A merge is one change."""
    options = ("--first-parent", "--parents", "--reverse", "--ignore-missing", f"--max-count={_MOST_COMMITS}")
    try:
        commits = repository.git("rev-list", *options, until, f"^{since}", "--").splitlines()
        pairs = [" ".join(line.split()[:2]) for line in commits]
        listed = repository.git("diff-tree", "--stdin", "-r", "--always", "--no-renames", "--raw", lines=pairs)
    except GitError:  # a partial clone may lack the trees
        return
    changes: list[list[tuple[str, str]]] = []
    for line in listed.split("\n")[:-1]:
        if not line.startswith(":"):
            changes.append([])
            continue
        about, _, path = line.partition("\t")
        *_, old, new, status = about.split()
        if status != "A":
            changes[-1].append((unquote(path), "" if status == "D" or old == new else new))
    yield from map(_digest, changes)
