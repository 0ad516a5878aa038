"""Writes an issue export of any size: python benchmarks/generated_issues.py FILE COUNT"""

import argparse
import csv
import random
from datetime import datetime, timedelta
from itertools import accumulate
from pathlib import Path

_CUES = {
    "bug": ["crashes", "fails", "throws", "wrong", "broken", "regression", "hangs"],
    "enhancement": ["add", "support", "allow", "should", "option", "improve", "faster"],
    "question": ["how", "why", "possible", "help", "explain", "where", "example"],
}
_START = datetime(2001, 9, 9)  # where a generated history starts


def generate(file: Path, count: int) -> None:
    """The documented table, as CSV. As in a real tracker, words and reporters follow Zipf's law and grow with it.

    A fifth of the issues have no type, and a quarter of the others are worded like a type drawn at random.
    """
    chance = random.Random(0)
    words = ["".join(chance.choices("aeioubcdfglmnprst", k=chance.randint(3, 9))) for _ in range(2000 + count // 2)]
    zipf = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def sentence(kind: str) -> str:
        chosen = chance.choices(words, cum_weights=zipf, k=chance.randint(4, 12))
        chosen.insert(chance.randrange(len(chosen)), chance.choice(_CUES[kind]))
        return " ".join(chosen).capitalize()

    with file.open("w", encoding="utf-8", newline="") as output:
        writer = csv.writer(output)
        writer.writerow(["id", "created", "reporter", "title", "body", "type"])
        for number in range(1, count + 1):
            kind, other = chance.choices(list(_CUES), weights=[5, 4, 1], k=2)
            worded = other if chance.random() < 0.25 else kind
            body = " ".join(f"{sentence(worded)}." for _ in range(chance.randint(1, 8)))
            if worded == "bug" and chance.random() < 0.2:
                body += f'\n\n```\nFile "{chance.choice(words)}.py", line {number % 900}\nValueError: {number}\n```'
            reporter = f"user{int((count / 5 + 1) ** chance.random())}"
            created = _START + timedelta(minutes=30 * number)
            label = kind if chance.random() < 0.8 else ""
            writer.writerow([number, created.isoformat(), reporter, sentence(worded), body, label])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("count", type=int)
    generate(**vars(parser.parse_args()))
