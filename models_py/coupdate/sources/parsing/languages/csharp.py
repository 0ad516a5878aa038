"""C#."""

from coupdate.sources.parsing.includes import Rule, Spelling
from coupdate.sources.parsing.languages.grammar import PATTERNS_BIND, Nodes
from coupdate.sources.parsing.languages.language import Language
from coupdate.sources.parsing.languages.lines import Lines, Markup
from coupdate.sources.parsing.languages.rules import Rules

LANGUAGES = (
    Language(
        "csharp",
        ".cs",
        "csharp",
        grammar="tree_sitter_c_sharp:language",
        queries=("csharp",),
        imports=Spelling(
            ((r"^(global\s+)?using\s+|global::|<.*|;", ""), (r"^static\s|^.*=", "="), (r"\s", ""), (r"\.", "/")),
            (Rule(r"=(.+)", "package", may_drop=1), Rule(r"=?(.+)", "members")),
        ),
        rules=Rules(
            checks_types=True,
            imports_namespaces=True,
            standard_modules=("System", "Microsoft"),
            joints=(".", "::", "->"),
            bare_members="all",
            type_comes_first=True,
            default_access="private",
            has_overloads=True,
            names_arguments=True,
        ),
        nodes=Nodes(
            imports=("using_directive",),
            namespaces=("namespace_declaration",),
            types=(
                "class_declaration",
                "interface_declaration",
                "enum_declaration",
                "record_declaration",
                "struct_declaration",
            ),
            bases=("base_list",),
            binders=PATTERNS_BIND,
        ),
        lines=Lines(import_list=""),
        markup=Markup(reference=r"\bcref=\""),
    ),
)
