"""What a language's definition can say."""

from dataclasses import dataclass, field
from typing import Literal

from coupdate.sources.parsing.includes import Spelling
from coupdate.sources.parsing.languages.grammar import Calling, Nodes
from coupdate.sources.parsing.languages.lines import Lines, Markup
from coupdate.sources.parsing.languages.rules import Rules

TEXT = "text"


@dataclass(frozen=True, eq=False)
class Language:
    """Its `repr` holds what decides a blob's rows, so blobs are read again when that changes."""

    name: str
    # Extensions with their dot, or whole file names, in lower case.
    files: str
    # Languages of one family include and call each other.
    family: str = TEXT
    # Only code gives symbols. The headings of prose and the keys of settings name a place, and are not indexed.
    kind: Literal["code", "prose", "settings", "text"] = "code"
    # "module:function" or "module:function:argument" that returns the tree-sitter grammar.
    grammar: str = ""
    queries: tuple[str, ...] = ()
    imports: Spelling = field(default_factory=Spelling)
    # The extra of coupdate that installs the grammar, if it is optional.
    extra: str = ""
    # For file names that `files` cannot list.
    file_pattern: str = ""
    # (language, pattern): a file of that language whose text matches is in this one instead.
    dialect_of: tuple[str, str] = ("", "")
    # Splits a file's path into what imports call it and the rest. Of two files, the shorter rest wins.
    module: str = r"(.*)(\.[^.]+)"
    ignores_case: bool = False
    # Marks at either end of a name that the index leaves off, as in `@size` and `empty?`.
    affixes: str = ""
    # (pattern, replacement) applied before parsing, where the grammar needs help.
    rewrite: tuple[bytes, bytes] | None = None
    # The module of `embedded/` whose `code_in` takes the code out of a file that also holds other things.
    embedded: str = ""
    # Where its group matches, a file can be cut into pieces that parse alone. Other matches are passed over.
    piece_end: bytes = b""
    # A package that every file declares and imports without saying so.
    implied_package: str = ""
    # For a manifest: finds the name under which its folder is imported.
    package: str = ""
    # For a manifest: the function of `aliases.py` that reads which paths the imports stand for.
    aliases: str = ""

    rules: Rules = field(default=Rules(), repr=False)
    nodes: Nodes = field(default=Nodes(), repr=False)
    calling: Calling | None = field(default=None, repr=False)
    lines: Lines = field(default=Lines(), repr=False)
    markup: Markup = field(default=Markup(), repr=False)

    @property
    def is_source(self) -> bool:
        """Whether it is code for which there is a grammar."""
        return self.kind == "code" and bool(self.grammar)

    @property
    def imports_each_name(self) -> bool:
        """Whether a file lists in its imports the names that it takes from others."""
        return self.rules.scope != "program" and not self.rules.package_is_folder


def run_by(programs: str) -> tuple[str, str]:
    """For `dialect_of`: a file of no known extension whose first line names one of these programs."""
    return TEXT, rf"\A#![^\n]{{0,80}}[/ ](?:{programs})(?![^\s])"
