"""Writes a git history of any size: python benchmarks/generated_history.py FOLDER COMMITS FILES"""

import argparse
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

_MODULE = 50  # files in a folder; most commits stay within one
_MASS_EVERY = 50_000


def generate(folder: Path, commits: int, files: int) -> None:
    """Every 50,000th commit touches a fifth of the files, and at most 10,000."""
    subprocess.run(["git", "init", "--quiet", "--initial-branch=main", str(folder)], check=True)
    with subprocess.Popen(
        ["git", "-C", str(folder), "fast-import", "--quiet", "--depth=5"], stdin=subprocess.PIPE
    ) as git:
        assert git.stdin
        git.stdin.writelines(_stream(commits, files))
    subprocess.run(["git", "-C", str(folder), "reset", "--quiet", "--hard"], check=True)


def _stream(commits: int, files: int) -> Iterator[bytes]:
    chance = random.Random(0)
    words = ["".join(chance.choices("bcdfglmnprst", k=3)) + chance.choice(["ate", "ion", "al"]) for _ in range(2000)]
    for number in range(commits):
        first = chance.randrange(files)
        if number == 0:
            touched = set(range(files))
        elif number % _MASS_EVERY == _MASS_EVERY // 10:
            touched = set(chance.sample(range(files), min(files // 5, 10_000)))
        else:
            touched = {(first + chance.randrange(8)) % files for _ in range(chance.choice([1, 1, 1, 2, 2, 3, 5]))}
        parts = [f"commit refs/heads/main\ncommitter dev{first % 40} <dev@example.org> {10**9 + number * 600} +0000\n"]
        parts.append(_data(f"Mend the {words[first % 2000]} {chance.choice(words)}"))
        for file in touched:
            name, callee = (f"{words[n % 2000]}_{n}" for n in (file, (file + 1) % files))
            parts.append(f"M 644 inline area{file // _MODULE // 32}/module{file // _MODULE}/{name}.py\n")
            parts.append(_data(f"def {name}(value):\n    return {callee}(value) + {number}\n"))
        yield "".join(parts).encode()


def _data(text: str) -> str:
    return f"data {len(text)}\n{text}\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("commits", type=int)
    parser.add_argument("files", type=int)
    generate(**vars(parser.parse_args()))
