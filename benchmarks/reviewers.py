"""Scores `coupdate reviewers` on the commits of a repository that name their reviewers in `Reviewed-by` lines.

    python benchmarks/reviewers.py $REPOS/curl --revision 5c61e16869 --since 2020-01-01 --split 2020-08-01 --tune

Each commit is checked out and asked about with `--base` its parent. The warehouse is built only up to the parent of
every tenth, so it knows no later commit and lags as a user's does. Commits before `--split` choose the settings
(`--tune`), and the others are scored. The baseline has all commits up to the parent, from git.
"""

import argparse
import os
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import mean

import msgspec

from coupdate import Codebase
from coupdate.api.reviewers import evidence_for
from coupdate.git import Repository
from coupdate.pipeline.request import Request
from coupdate.ranking.reviewers.evidence import Evidence
from coupdate.ranking.reviewers.scoring import Authors, Recipe, rank
from coupdate.warehouse.record import Stage

_BUILD_EVERY = 10
_WORTH_A_CHANGE = 0.01  # of MRR; on a few dozen commits, less is chance
_TRAILER = re.compile(r"^\s*Reviewed-by:(.+)", re.IGNORECASE | re.MULTILINE)
_CHOICES = {
    "places": (0.25, 0.5, 1, 2),  # never none: they are part of what is asked
    "files": (0, 0.25, 0.5, 1, 2, 4),
    "partners": (0, 0.25, 0.5, 1, 2, 4),
    "half_life": (7, 30, 90, 365, 730),
    "presence_half_life": (30, 90, 180, 365),
    "presence": (0, 0.25, 0.5, 1),
}


class Case(msgspec.Struct):
    commit: str
    day: str
    reviewers: list[str]  # but for the commit's own authors
    authors: list[str]
    evidence: Evidence
    file_commits: dict[str, int]  # by author


def reviewed(repository: Repository, revision: str, since: str) -> Iterator[tuple[str, str, list[str]]]:
    """Oldest first. A reviewer goes by the name that the mailmap gives an author who once had that name."""
    names = dict(line.split("\t") for line in repository.git("log", "--format=%an\t%aN", revision).splitlines())
    options = ("--reverse", "--no-merges", "-i", "--grep=Reviewed-by:", f"--since={since}T00:00Z", "-z")
    for entry in repository.git("log", *options, "--format=%H%n%cs%n%aN%n%B", revision).split("\0")[:-1]:
        commit, day, author, message = entry.split("\n", 3)
        written = (name for line in _TRAILER.findall(message) for name in re.split(r",| and ", line))
        people = {names.get(name, name) for name in (one.partition("<")[0].strip() for one in written) if name}
        if others := sorted(people - {author}):
            yield commit, day, others


def gathered(clone: Path, wanted: Sequence[tuple[str, str, list[str]]], kept: Path) -> Iterator[Case]:
    """Each case is kept as a file, so that a second run asks nothing again."""
    repository, asked = Repository.open(clone), 0
    with Codebase(clone) as codebase:
        for commit, day, reviewers in wanted:
            if not (file := kept / f"{commit}.json").exists():
                repository.git("checkout", "-q", "--detach", commit)
                if asked % _BUILD_EVERY == 0:
                    codebase.close()
                    codebase.refresh(Request(stage=Stage.INDEXED, revision=f"{commit}^"))
                asked += 1
                evidence, authors = evidence_for(codebase, (), staged=False, base=f"{commit}^") or (Evidence(None), [])
                paths = repository.git("diff-tree", "-r", "-z", "--name-only", f"{commit}^", commit).split("\0")[:-1]
                log = repository.git("log", "--no-merges", "--format=%aN", f"{commit}^", "--", *paths)
                case = Case(commit, day, reviewers, authors, evidence, Counter(log.splitlines()))
                file.write_bytes(msgspec.json.encode(case))
            yield msgspec.json.decode(file.read_bytes(), type=Case)


def by_recipe(recipe: Recipe) -> Callable[[Case], list[str]]:
    return lambda case: [row["reviewer"] for row in rank(case.evidence, Authors.of(case.authors), recipe)]


def by_counts(case: Case, counts: dict[str, int]) -> list[str]:
    """The baselines leave out the same people as coupdate does."""
    people = case.evidence.people
    out = {*Authors.of(case.authors).among(case.evidence), *(name for name in people if people[name].is_bot)}
    out |= {author.partition(" <")[0] for author in case.authors}
    return sorted(counts.keys() - out, key=lambda name: (-counts[name], name))


def busiest(case: Case) -> list[str]:
    now, people = case.evidence.now, case.evidence.people.items()
    recent = Counter(name for name, one in people for time in one.commit_times if now and (now - time).days < 365)
    return by_counts(case, recent)


def reciprocal_ranks(cases: Sequence[Case], method: Callable[[Case], list[str]]) -> list[float]:
    """Of the first true reviewer in each ranking, or 0 if it has none."""
    return [next((1 / at for at, name in enumerate(method(case), 1) if name in case.reviewers), 0) for case in cases]


def tuned(cases: Sequence[Case]) -> Recipe:
    """Through the settings, one at a time."""
    best = Recipe(lines=1, places=0.5, files=1, partners=0.5, half_life=730, presence_half_life=90, presence=0.5)
    score = mean(reciprocal_ranks(cases, by_recipe(best)))
    for name, values in _CHOICES.items():
        for recipe in [best._replace(**{name: value}) for value in values]:
            if recipe != best and (own := mean(reciprocal_ranks(cases, by_recipe(recipe)))) > score + _WORTH_A_CHANGE:
                best, score = recipe, own
    return best


def print_scores(title: str, cases: Sequence[Case], recipe: Recipe) -> None:
    methods = {
        "coupdate": by_recipe(recipe),
        "its lines and places alone": by_recipe(recipe._replace(files=0, partners=0, presence=0)),
        "most commits to these files": lambda case: by_counts(case, case.file_commits),
        "most commits anywhere in the last year": busiest,
    }
    print(f"\n{title}: {len(cases)} commits, {cases[0].day} to {cases[-1].day}")
    print("| method | first | top 3 | top 5 | MRR | coupdate's lead in MRR (95%) |")
    found = {name: reciprocal_ranks(cases, method) for name, method in methods.items()}
    for name, ranks in found.items():
        tops = " | ".join(f"{mean(rank >= 1 / top for rank in ranks):.0%}" for top in (1, 3, 5))
        gaps, chance = [ours - own for ours, own in zip(found["coupdate"], ranks, strict=True)], Random(0)
        drawn = sorted(sum(chance.choices(gaps, k=len(gaps))) / len(gaps) for _ in range(1000))
        print(f"| {name} | {tops} | {mean(ranks):.3f} | {drawn[25]:+.3f} to {drawn[974]:+.3f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--revision", default="HEAD")
    parser.add_argument("--since", required=True, help="the first day of the commits that choose the settings")
    parser.add_argument("--split", required=True, help="the first day of those that are scored")
    parser.add_argument("--cases", type=int, help="stop after so many commits")
    parser.add_argument("--tune", action="store_true", help="choose settings in place of the shipped ones")
    parser.add_argument("--keep", type=Path, help="a folder for the clone and the evidence, for another run")
    args = parser.parse_args()
    os.environ["COUPDATE_BACKGROUND"] = "0"
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        if not (clone := folder / "clone").exists():
            subprocess.run(["git", "clone", "-q", "--shared", args.repository, clone], check=True)
            Repository.open(clone).git("commit-graph", "write", "--reachable", "--changed-paths")  # for blame's speed
        wanted = [*reviewed(Repository.open(args.repository), args.revision, args.since)][: args.cases]
        cases = [*gathered(clone, wanted, folder)]
    earlier, later = ([case for case in cases if (case.day >= args.split) == side] for side in (False, True))
    recipe = tuned(earlier) if args.tune else Recipe()
    print(recipe)
    for title, part in (("Chosen on", earlier), ("Scored on", later)):
        if part:
            print_scores(title, part, recipe)


if __name__ == "__main__":
    main()
