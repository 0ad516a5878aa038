"""Reads the manifests that say which paths an import stands for. A `*` in both stands for the same text."""

import json
import posixpath
import re
from collections.abc import Iterable
from typing import Any

from coupdate.sources.parsing.includes import Anchor, Place
from coupdate.sources.parsing.languages import Language

Aliases = dict[str, list[Place]]

# Starts a target that lies under the manifest in use, even if a base of that manifest names it.
OWN_FOLDER = "$own"

# Strings are matched only to be passed over.
_COMMENT = re.compile(r'(?s)("(?:[^"\\]|\\.)*+")|//[^\n]*|/\*.*?(?:\*/|\Z)')
_LAST_COMMA = re.compile(r'("(?:[^"\\]|\\.)*+")|,(?=\s*[\]}])')


def aliases_in(text: str, language: Language) -> Aliases:
    try:
        settings = json.loads(_LAST_COMMA.sub(r"\1", _COMMENT.sub(r"\1", text)))
    except (ValueError, RecursionError):
        return {}
    found = {"tsconfig": tsconfig, "composer": composer}[language.aliases](settings)
    return {written: places for written, places in found.items() if places}


def tsconfig(settings: object) -> Aliases:
    options = _object(settings).get("compilerOptions")
    # Of several bases the last one wins. One that is a package is not in the repository.
    bases = [path for path in _strings(_object(settings).get("extends"))[::-1] if path.startswith(".")]
    found = {
        " extends": _places("extends", [path.removesuffix(".json") + ".json" for path in bases]),
        " base": _places("base", _strings(_object(options).get("baseUrl"))),
    }
    for pattern, paths in _object(_object(options).get("paths")).items():
        if "*" not in pattern[:-1]:
            modules = [re.sub(r"(?:/index)?(?:(?:\.d)?\.[cm]?[jt]sx?)?$", "", path) for path in _strings(paths)]
            found[pattern] = _places("alias", modules)
    return found


def composer(settings: object) -> Aliases:
    found: Aliases = {}
    for section in ("autoload", "autoload-dev"):
        for namespace, folders in _object(_object(_object(settings).get(section)).get("psr-4")).items():
            paths = [posixpath.join(folder, "*") for folder in _strings(folders)]
            found.setdefault(namespace.replace("\\", "/") + "*", []).extend(_places("alias", paths))
    return found


def _places(anchor: Anchor, paths: Iterable[str]) -> list[Place]:
    return [_place(anchor, path.replace("\\", "/")) for path in paths if not path.startswith("/")]


def _place(anchor: Anchor, path: str) -> Place:
    start = [OWN_FOLDER] if path.startswith("${configDir}") else []
    names = posixpath.normpath("./" + path.removeprefix("${configDir}")).split("/")
    return Place(anchor, names.count(".."), "/".join(name for name in start + names if name not in (".", "..")), False)


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _strings(value: object) -> list[str]:
    return [one for one in (value if isinstance(value, list) else [value]) if isinstance(one, str)]
