"""Names a group of files as a maintainer would: by where its work is done, and the files that most of it goes to."""

import posixpath
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

_CODE = ("source", "header")
_FOLLOWERS = ("test", "changelog", "generated")  # they change because something else did
_NAMELESS = ("__init__", "__main__", "index", "mod", "lib", "main")  # such a file goes by its folder
_MOST_FILES, _MOST_LETTERS = 3, 45


def name_of(files: Sequence[Mapping[str, Any]]) -> str:
    """Such as `src/flask: app, helpers, ctx`. `files` are rows of that mart."""
    work = Counter({file["path"]: file["updates"] or 1 for file in _speakers(files)})
    folders: Counter[str] = Counter()
    for path, updates in work.items():
        parts = path.split("/")
        folders.update({"/".join(parts[:depth]): updates for depth in range(1, len(parts))})
    home = max((folder for folder in folders if folders[folder] > 0.6 * work.total()), key=len, default="")
    names: Counter[str] = Counter()
    for file in sorted(files, key=lambda file: file["path"]):
        if file["path"] in work and (not home or file["path"].startswith(f"{home}/")):
            names[_short_name(file)] += work[file["path"]]
    names.pop(posixpath.basename(home), None)
    busiest = names.most_common(_MOST_FILES)
    telling = [name for name, updates in busiest if updates >= busiest[0][1] / 5]
    while len(telling) > 1 and len("".join(telling)) > _MOST_LETTERS:
        telling.pop()
    return ": ".join(filter(None, ["/".join(home.split("/")[-2:]), ", ".join(telling)]))


def _speakers(files: Sequence[Mapping[str, Any]]) -> Sequence[Mapping[str, Any]]:
    """The code, if a fair share of the work went there. Otherwise the documents and build files too, or else all."""
    leaders = [file for file in files if file["role"] not in _FOLLOWERS]
    code = [file for file in leaders if file["role"] in _CODE]
    if not leaders or _updates(leaders) < _updates(files) / 10:
        return files
    return code if code and _updates(code) >= _updates(leaders) / 3 else leaders


def _updates(files: Sequence[Mapping[str, Any]]) -> int:
    return sum(file["updates"] for file in files)


def _short_name(file: Mapping[str, Any]) -> str:
    if file["stem"] in _NAMELESS and file["folder"]:
        return str(posixpath.basename(file["folder"]))
    return str(file["name"] if file["role"] == "build" else file["stem"])
