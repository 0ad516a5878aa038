"""Kotlin."""

from coupdate.sources.parsing.includes import Rule, Spelling
from coupdate.sources.parsing.languages.grammar import Calling, Nodes
from coupdate.sources.parsing.languages.language import Language
from coupdate.sources.parsing.languages.lines import DECLARED, ENTRIES, QUOTED_KEY, Lines
from coupdate.sources.parsing.languages.rules import Rules

_FUNCTION = r"\bfun\s+(?:<.*?>\s*)?(?:[\w<>?*, .]+\.)?(\w+)"

LANGUAGES = (
    Language(
        "kotlin",
        ".kt .kts",
        "java",
        grammar="tree_sitter_kotlin:language",
        queries=("kotlin",),
        imports=Spelling(
            ((r"^import\s|\sas\s.*|[\s;`]", ""), (r"\.", "/")),
            (Rule(r"(.+)/\*", "members"), Rule(r"(.+?)(?:/\*)?", "package", may_drop=3)),
        ),
        # Outside a class, the grammar may take an annotated declaration for an expression. The annotation becomes one.
        rewrite=(rb"(?m)^@(?!file:)(?:\w+:)?(?=[\w.]+(?:\((?:.*\))?)?$)", b""),
        rules=Rules(
            checks_types=True,
            scope="package",
            package_line=r"package\s+([\w.]+)",
            built_in="use let apply also run with require check error repeat lazy toString equals hashCode copy "
            "toList toSet toMap toMutableList isEmpty isNotEmpty indexOf indexOfFirst startsWith endsWith",
            imports_all=r"(?m)^import\b.*\.\*",
            implied_import=r"import (?:java\.lang|org\.gradle[\w.]*"  # in a build script
            r"|kotlin(?:\.(?:collections|io|jvm|ranges|sequences|text))?)\.\w+\s*$",
            bare_members="all",
            has_hidden_receivers=True,
            qualified_definitions_are_free=True,
            capitals_are_types=True,
            default_access="open",
            has_overloads=True,
            names_arguments=True,
        ),
        nodes=Nodes(
            imports=("import",),
            types=("class_declaration", "object_declaration"),
            bases=("delegation_specifiers",),
            bodies=("class_body",),
            long_names=("variable_declaration",),
            companions=("companion_object",),
        ),
        calling=Calling(
            parameters=("function_value_parameters", "class_parameters"),
            name=r"(?s)(?:@\S+\s+|\w+\s+)*(\w+)\s*:",
            rest=r"[^:]*\bvararg\b",
            irregular=r"(?:\w+\s+)*(?:override|actual)\b",  # its defaults are written elsewhere
            other_constructors=r"(?m)^\s+(?:@\w+ |\w+ )*constructor\s*\(|\bfun invoke\b",
            arguments=("value_arguments",),
            trailing=("annotated_lambda",),
            blocks_follow_call=True,
            skipped=("type_arguments",),
            wrappers=("primary_constructor",),
            label=r"(\w+)\s*=(?!=)",
            spread=r"\*",
        ),
        lines=Lines(
            declared=(*DECLARED, _FUNCTION, r"\b(?:object|typealias) (\w+)"),
            head=rf"{_FUNCTION}\s*\(|\bclass\s+(\w+)[^(:{{]*\(",
            lead=r".*?\b(fun|va[lr](?= [\w<>?]+\.))\b",
            type_words="class|interface|object",
            import_list="",
            entries=(*ENTRIES, rf"{QUOTED_KEY} to "),
        ),
    ),
)
