"""For `check`: the change under review, and a warehouse that has never seen it."""

from dataclasses import dataclass
from pathlib import Path

from coupdate.errors import CoupdateError
from coupdate.progress import note
from coupdate.ranking.question import Question
from coupdate.sources.git import Repository, pending
from coupdate.sources.git.process import GitError
from coupdate.warehouse.build import build
from coupdate.warehouse.store import Warehouse

LARGEST_CHANGE = 200  # files; beyond this is a mass edit, unlike anything that the checker learned from


@dataclass(frozen=True)
class Review:
    repository: Repository
    warehouse: Warehouse
    question: Question


def prepare_review(
    repo: Path | str | None, where: Warehouse | Path | str | None, *, staged: bool, base: str | None
) -> Review | None:
    """None, after a note, when there is nothing to check."""
    if staged and base is not None:
        raise CoupdateError("Give either --staged or --base, not both.")
    store = Warehouse.locate(where, Path(repo or "").absolute())
    repository = Repository.find(Path(repo or "").absolute()) or store.repository()
    if repository is None:
        raise CoupdateError("`check` reads a change from git. Run it in a repository, or use `suggest --diff`.")
    if repository.is_bare and base is None:
        raise CoupdateError("A bare repository has no working tree or index. Name a --base.")
    head = repository.resolve("HEAD")
    if head is None:
        note("There is no commit yet, so there is no history to check against.")
        return None
    start = head if base is None else _fork_point(repository, base)

    diff = pending.read_change(repository, start, staged=staged)
    if not staged and base is None:
        diff += "".join(_as_addition(path, text) for path, text in pending.read_untracked(repository).items())
    question = Question(diff=diff)
    if not 0 < len(question.edits) <= LARGEST_CHANGE:
        mass = f"A change of over {LARGEST_CHANGE} files is a mass edit, and is not checked."
        note(mass if question.edits else "Nothing has changed.")
        return None
    return Review(repository, _before(store, repository, start, head), question)


def _fork_point(repository: Repository, base: str) -> str:
    remedy = " This is a shallow clone: run `git fetch --unshallow`, or use `fetch-depth: 0`." * bool(
        repository.boundary
    )
    commit = repository.resolve(base)
    if commit is None:
        raise CoupdateError(f"git knows no commit named '{base}'.{remedy}")
    try:
        return repository.git("merge-base", commit, "HEAD").strip()
    except GitError:
        raise CoupdateError(f"'{base}' and HEAD have no commit in common.{remedy}") from None


def _as_addition(path: str, text: str) -> str:
    spelled = "".join(f"\\{byte:03o}" for byte in path.encode())
    lines = text.split("\n")
    return f'diff --git "a/{spelled}" "b/{spelled}"\n@@ -0,0 +1,{len(lines)} @@\n' + "".join(
        f"+{line}\n" for line in lines
    )


def _before(store: Warehouse, repository: Repository, start: str, head: str) -> Warehouse:
    """A warehouse that holds only ancestors of `start`."""

    def is_fit(warehouse: Warehouse) -> bool:
        meta = warehouse.meta()
        return "complete" in meta and bool(meta.get("head")) and repository.is_ancestor(meta["head"], start)

    if is_fit(store):
        return store
    if store.exists() and "head" not in store.meta():
        raise CoupdateError(f"The warehouse in {store.folder} was not built from git. Use `suggest --diff` with it.")
    if start != head and store.exists():
        # The user's own warehouse stays at their branch. Its copy beside it goes back to the base.
        store = store.side_copy()
        if is_fit(store) and store.meta()["head"] == start:
            return store
    note(f"Building the warehouse as of {start[:7]}, so that the change is no evidence for itself.")
    return build(repository.root, warehouse=store, revision=start)
