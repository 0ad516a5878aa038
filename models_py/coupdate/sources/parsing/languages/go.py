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
            standard_members="WriteString WriteByte WriteTo ReadFrom ReadAll WriteHeader ServeHTTP IsDir IsZero",
            scope="package",
            package_line=r"package\s+([\w.]+)",
            package_is_folder=True,
            built_in="any append bool byte cap clear close comparable complex complex64 complex128 copy delete error "
            "false float32 float64 imag int int8 int16 int32 int64 iota len make max min new nil panic print println "
            "real recover rune string true uint uint8 uint16 uint32 uint64 uintptr",
            lists_built_ins=True,
            private=r"\n[a-z]",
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
