"""Pascal."""

from coupdate.sources.parsing.includes import Rule, Spelling
from coupdate.sources.parsing.languages.grammar import PATTERNS_BIND, Nodes
from coupdate.sources.parsing.languages.language import Language
from coupdate.sources.parsing.languages.rules import Rules

LANGUAGES = (
    Language(
        "pascal",
        ".pas .dpr .lpr .pp",
        "pascal",
        grammar="tree_sitter_language_pack:get_binding:pascal",
        queries=("pascal",),
        imports=Spelling(
            ((r"^\{\$\w+\s+'?([^'}]*?)'?\s*\}$", r'"\1"'), (r"\\+", "/")),
            (
                Rule(r'"(.+)"', "folder", has_extension=True),
                Rule(r'"(.+)"', "search", has_extension=True),
                Rule(r'"?([^"]+)"?', "search"),
            ),
        ),
        extra="pascal",
        ignores_case=True,
        rules=Rules(imports_namespaces=True, imports_are_own=True, bare_members="all", has_prototypes=True),
        nodes=Nodes(imports=("declUses", "pp"), types=("declType",), binders=PATTERNS_BIND),
    ),
)
