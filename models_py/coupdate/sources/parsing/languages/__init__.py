"""The table of languages. To add one, write a module here and `queries/<name>.scm`, and list it below.

A definition is only data: no grammar, query or reader is loaded until a file needs it.
"""

import posixpath
import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from coupdate.sources.parsing.languages import (
    c,
    csharp,
    documents,
    go,
    java,
    javascript,
    kotlin,
    pascal,
    php,
    python,
    ruby,
    rust,
    scala,
    shell,
    sql,
    swift,
    unparsed,
)
from coupdate.sources.parsing.languages.language import TEXT, Language

__all__ = ["TEXT", "Language"]

_MODULES = (c, csharp, go, java, javascript, kotlin, pascal, php, python, ruby, rust, scala, shell, sql, swift)
LANGUAGES: dict[str, Language] = {
    language.name: language for module in (*_MODULES, documents, unparsed) for language in module.LANGUAGES
}
_BY_FILE = {file: language for language in LANGUAGES.values() for file in language.files.split()}
_BY_PATTERN = [language for language in LANGUAGES.values() if language.file_pattern]
DIALECTS = {
    name: found
    for name in LANGUAGES
    if (found := [language for language in LANGUAGES.values() if language.dialect_of[0] == name])
}


@lru_cache(50_000)
def language_of(path: str) -> Language:
    """By the path alone. `dialect_of` may know better once the text is read."""
    name = posixpath.basename(path)
    matching = (language for language in _BY_PATTERN if re.fullmatch(language.file_pattern, name))
    by_name = _BY_FILE.get(name.lower()) or next(matching, None)
    return by_name or _BY_FILE.get(posixpath.splitext(name)[1].lower(), LANGUAGES[TEXT])


def dialect_of(language: Language, text: str) -> Language:
    return next((one for one in DIALECTS.get(language.name, ()) if re.search(one.dialect_of[1], text)), language)


def module_of(path: str) -> tuple[str | None, int]:
    """The path, from "/", by which imports know a file, and its rank among files with that path (lowest wins)."""
    language = language_of(path)
    found = language.is_source and re.fullmatch(language.module, f"/{path}", re.DOTALL)
    if not found:
        return None, 0
    return found[1].lower() if language.ignores_case else found[1], len(found[2])


def is_package_file(path: str) -> bool:
    return posixpath.basename(path) == language_of(path).rules.package_file


def extensions(is_wanted: Callable[[Language], object]) -> list[str]:
    return [file for file, language in _BY_FILE.items() if file.startswith(".") and is_wanted(language)]


def any_of(pattern: Callable[[Language], str]) -> str:
    """A pattern that matches what any language's does."""
    return f"(?:{'|'.join(dict.fromkeys(filter(None, map(pattern, LANGUAGES.values()))))})"


def import_rules() -> Iterator[tuple[str, str, str]]:
    """What the models must know of each family in order to follow its imports, as rows of `raw.import_rules`."""
    for language in LANGUAGES.values():
        family, rules = language.family, language.rules
        yield from ((family, "root_file", file) for file in rules.root_files)
        yield from [(family, "package_file", rules.package_file)] * bool(rules.package_file)
        yield from [(family, "source_folder", rules.source_folder)] * bool(rules.source_folder)
        yield from [(family, "package_is_folder", "")] * rules.package_is_folder
        yield from [(family, "ignores_case", "")] * language.ignores_case
