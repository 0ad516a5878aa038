"""Go."""

from coupdate.sources.parsing.includes import Rule, Spelling
from coupdate.sources.parsing.languages.grammar import PATTERNS_BIND, Nodes
from coupdate.sources.parsing.languages.language import Language
from coupdate.sources.parsing.languages.rules import Rules

LANGUAGES = (
    Language(
        "go",
        ".go",
        "go",
        grammar="tree_sitter_go:language",
        queries=("go",),
        imports=Spelling(
            ((r'["`]', ""),),
            (
                Rule(r"(\..*)", "folder"),
                Rule(r"(.+)", "package"),
                # Before modules, a repository was imported as host/owner/name.
                Rule(r"[^/.]+\.[^/]+/[^/]+/[^/]+/(.+)", "top"),
            ),
        ),
        module=r"(.*)/[^/]*(?<!_test)\.go()",
        rules=Rules(
            checks_types=True,
            scope="package",
            package_line=r"package\s+([\w.]+)",
            package_is_folder=True,
            built_in="min max clear any comparable",
            imports_all=r'(?m)^\s*\. "',
            has_multiple_results=True,
        ),
        nodes=Nodes(
            imports=("import_spec", "import_declaration"),
            types=("type_spec",),
            mixins=r"(?m)(?:^|\{)\s*\*?(?:\w+\.)?(\w+)(?:\[.*\])?\s*(?:$|`|//|\})",  # a field without a name
            member_names=("field_identifier",),
            binders=PATTERNS_BIND,
        ),
    ),
    Language("go-mod", "go.mod", "go", "text", package=r'(?m)^module[ \t]+"?([^\s"]+)'),
)
