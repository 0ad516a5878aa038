"""Files and lines from SWE-bench's issues: python benchmarks/swe_bench.py INSTANCES.jsonl cache OWNER/NAME=GIT_DIR...

As in the evaluation's `locate.py`, 16 issues share a warehouse from before all of them, and only Python files that are
not tests count for Acc@k. Here the warehouse is only indexed, as for a first question. Places are scored as shown.
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

import msgspec

from coupdate.ranking.answering.question import Question
from coupdate.ranking.described.locator import locate
from coupdate.ranking.places.lines import NEAR
from described_corpus import Described, Fix, Group, Patch, bare_copy, grouped, opened

_GROUP = 16
_MISSED = 1000
_TEST = re.compile(r"(^|/)(tests?|testing)/|(^|/)test_[^/]*$")


class Instance(msgspec.Struct):
    repo: str
    base_commit: str
    problem_statement: str
    patch: str


def collect(name: str, clone: Path, instances: list[Instance], cache: Path) -> list[Group]:
    stored = cache / f"{name}.json"
    if not stored.exists():
        repository = bare_copy(clone, cache / f"{name}.git")
        instances.sort(key=lambda one: int(repository.git("log", "-1", "--format=%ct", one.base_commit)))
        found = [Described(one.problem_statement, [Patch(one.base_commit, one.patch)]) for one in instances]
        stored.write_bytes(msgspec.json.encode([*grouped(name, repository, found, _GROUP, cache)]))
    return msgspec.json.decode(stored.read_bytes(), type=list[Group])


def ranks(group: Group, cache: Path) -> Iterator[tuple[str, int]]:
    with opened(group, cache) as (answerer, read):
        ranking = answerer.rank([Question(about=fix.text) for fix in group.fixes], 100)
        answers = locate(answerer, [fix.text for fix in group.fixes], read, lambda _: False, 100, places=True)
        for number, (fix, (files, places)) in enumerate(zip(group.fixes, answers, strict=True)):
            alone = [
                path for path, own in zip(ranking.paths, ranking.features.question_id, strict=True) if own == number
            ]
            for method, paths in (("the file ranker alone", alone), ("coupdate", [file.path for file in files])):
                found = _file_ranks(paths, fix)
                yield f"{method}, all files", max(found)
                if len(found) == 1:
                    yield f"{method}, fixes of one file", found[0]
            is_near = (any(abs(one.line - line) <= NEAR for line in fix.lines.get(one.path, ())) for one in places)
            yield (
                f"a place within {NEAR} lines of the fix",
                next((at for at, is_so in enumerate(is_near, 1) if is_so), _MISSED),
            )


def _file_ranks(paths: Sequence[str], fix: Fix) -> list[int]:
    source = [path for path in paths if path.endswith(".py") and not _TEST.search(path)]
    return [source.index(path) + 1 if path in source else _MISSED for path in fix.lines]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("instances", type=Path)
    parser.add_argument("cache", type=Path)
    parser.add_argument("repos", nargs="+", metavar="OWNER/NAME=GIT_DIR")
    args = parser.parse_args()
    cache = args.cache.resolve()
    cache.mkdir(exist_ok=True)
    instances = msgspec.json.Decoder(Instance).decode_lines(args.instances.read_bytes())
    found = defaultdict(list)
    for repo, _, folder in (spec.partition("=") for spec in args.repos):
        own = [one for one in instances if one.repo == repo]
        for group in collect(repo.partition("/")[2], Path(folder), own, cache):
            for what, rank in ranks(group, cache):
                found[what].append(rank)
    for what, all_ranks in sorted(found.items()):
        shares = (f"@{k} {mean(rank <= k for rank in all_ranks):.3f}" for k in (1, 3, 5, 10))
        print(f"{what} ({len(all_ranks)}):", *shares)


if __name__ == "__main__":
    main()
