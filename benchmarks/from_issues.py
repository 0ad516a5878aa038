"""Ranking files from an issue's text, beside BM25: python benchmarks/from_issues.py $REPOS $DATA

Each history is cut at dates after the shipped ranker's training ends. The questions are the issues created after a
cut and before the next, and the answers are the files of the cut that their commits changed (at most 20 a commit).
The warehouse is only indexed, so the file ranker has its shipped weights.
"""

import argparse
import math
import re
import tempfile
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import mean

from coupdate import Codebase, Question, Warehouse
from coupdate.git import Repository
from coupdate.pipeline.request import Request
from coupdate.ranking.answering.answer import Answerer
from coupdate.warehouse.record import Stage
from described_corpus import bare_copy

PROJECTS = {
    "jackrabbit": ("jackrabbit.jira.xml.gz", ("2010-08-01", "2011-06-01", "2012-04-30")),
    "jquery": ("jquery.trac.csv.gz", ("2012-11-01", "2013-05-01", "2014-10-01")),
}
TOP = 20

FIXES = """
select any_value(title || chr(10) || coalesce(body, '')) as text, list(distinct path) as paths
from stg_issues join int_update_issues using (issue_key) join int_changes using (update_seq)
where created_at >= ? and created_at < ? and group_size <= 20
group by issue_key
having min(update_seq) > (select commit_seq from int_commits where landed_at < ? order by 1 desc limit 1)
order by issue_key
"""


def words(text: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]{2,}", text)]


class BM25:
    """Over each file's text and, three times, its path, with k1 = 1.2 and b = 0.75."""

    def __init__(self, repository: Repository, warehouse: Warehouse) -> None:
        files = warehouse.rows("select path, blob_id from files")
        self.postings: dict[str, dict[str, int]] = defaultdict(dict)
        self.lengths: dict[str, int] = {}
        for file, (_, content) in zip(files, repository.blobs(file["blob_id"] for file in files), strict=True):
            text = "" if content is None or b"\0" in content[:2000] else content.decode(errors="replace")
            terms = words(file["path"]) * 3 + words(text)
            self.lengths[file["path"]] = len(terms)
            for term, count in Counter(terms).items():
                self.postings[term][file["path"]] = count
        self.usual = mean(self.lengths.values())

    def rank(self, text: str) -> list[str]:
        scores: dict[str, float] = defaultdict(float)
        for found in (self.postings.get(term, {}) for term in sorted(set(words(text)))):
            rarity = math.log(1 + (len(self.lengths) - len(found) + 0.5) / (len(found) + 0.5))
            for path, count in found.items():
                scores[path] += rarity * count * 2.2 / (count + 0.3 + 0.9 * self.lengths[path] / self.usual)
        return sorted(scores, key=lambda path: (-scores[path], path))[:TOP]


def average_precision(ranked: list[str], answer: set[str]) -> float:
    places = [place for place, path in enumerate(ranked, 1) if path in answer]
    return sum(found / place for found, place in enumerate(places, 1)) / len(answer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repos", type=Path)
    parser.add_argument("data", type=Path)
    args = parser.parse_args()
    for name, (export, cuts) in PROJECTS.items():
        issues, scores = [args.data / "linked" / export], defaultdict(list)
        with tempfile.TemporaryDirectory() as scratch:
            repository = bare_copy(args.repos / name, Path(scratch, "copy.git"))
            last = repository.git("rev-parse", "HEAD").strip()
            history = Codebase(repository.root, warehouse=Path(scratch, "whole"))
            history.refresh(Request(stage=Stage.PARTIAL, models=["int_update_issues", "int_changes"], issues=issues))
            for cut, end in pairwise(cuts):
                revision = repository.git("rev-list", "-1", "--first-parent", f"--before={cut}T00:00:00Z", last).strip()
                repository.git("update-ref", "--no-deref", "HEAD", revision)
                # Later issues are imported, but no commit cites them yet, so nothing reads their text.
                past = Codebase(repository.root, warehouse=Path(scratch, "past"))
                past.refresh(Request(stage=Stage.INDEXED, issues=issues))
                plain = BM25(repository, past.warehouse)
                rows = history.warehouse.rows(FIXES, [cut, end, cut])
                fixes = [(row["text"], answer) for row in rows if (answer := set(row["paths"]) & plain.lengths.keys())]
                questions = [Question(about=text) for text, _ in fixes]
                with past.warehouse.read() as con:
                    answerer = Answerer(con)
                    alone = [answerer.rank([question], TOP).paths for question in questions]
                whole = (answer.suggestions for answer in past.suggest_many(questions, top=TOP))
                for (text, answer), first, both in zip(fixes, alone, whole, strict=True):
                    scores["BM25"].append(average_precision(plain.rank(text), answer))
                    scores["the file ranker alone"].append(average_precision(first, answer))
                    scores["coupdate"].append(average_precision([one.path for one in both], answer))
        figures = ", ".join(f"{method} {mean(own):.3f}" for method, own in scores.items())
        print(f"{name}: {len(scores['BM25'])} issues, {figures}", flush=True)


if __name__ == "__main__":
    main()
