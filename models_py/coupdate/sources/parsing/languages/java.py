"""Java. Kotlin and Scala are of its family."""

from coupdate.sources.parsing.includes import Rule, Spelling
from coupdate.sources.parsing.languages.grammar import PATTERNS_BIND, Nodes
from coupdate.sources.parsing.languages.language import Language
from coupdate.sources.parsing.languages.lines import Lines, Markup
from coupdate.sources.parsing.languages.rules import Rules

LANGUAGES = (
    Language(
        "java",
        ".java",
        "java",
        grammar="tree_sitter_java:language",
        queries=("java",),
        imports=Spelling(
            ((r"^import\s+(static\s)?|[\s;]", ""), (r"\.", "/")),
            (Rule(r"(.+)/\*", "members"), Rule(r"(.+?)(?:/\*)?", "package", may_drop=2)),
        ),
        rules=Rules(
            checks_types=True,
            scope="package",
            package_line=r"package\s+([\w.]+)",
            path_follows_package=True,
            imports_all=r"(?m)^import\b.*\.\*;",
            bare_members="all",
            methods_are_apart=True,
            capitals_are_types=True,
            type_comes_first=True,
            default_access="open",
            has_overloads=True,
        ),
        nodes=Nodes(
            imports=("import_declaration",),
            types=(
                "class_declaration",
                "interface_declaration",
                "enum_declaration",
                "record_declaration",
                "annotation_type_declaration",
            ),
            bases=("superclass", "super_interfaces", "extends_interfaces"),
            bodies=("class_body",),
            binders=PATTERNS_BIND,
        ),
        lines=Lines(import_list=""),
        markup=Markup(reference=r"\{@link(?:plain)? +|@see +"),
    ),
)
