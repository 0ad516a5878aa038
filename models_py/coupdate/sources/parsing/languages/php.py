"""PHP, and the manifest that says in which folders its namespaces lie."""

from dataclasses import replace

from coupdate.sources.parsing.includes import Rule, Spelling
from coupdate.sources.parsing.languages.documents import JSON
from coupdate.sources.parsing.languages.grammar import Calling, Nodes
from coupdate.sources.parsing.languages.language import Language, run_by
from coupdate.sources.parsing.languages.lines import DECLARED, ENTRIES, QUOTED_KEY, Lines
from coupdate.sources.parsing.languages.rules import Rules

_IMPORTS = Spelling(
    (
        (r"^use\s+(?:function\s|const\s)?(?s:(.*));", r"{\1}"),
        (r"\s+as\s+\w+", ""),
        (r"^(?:require|include)(?:_once)?", "="),
        (r"dirname\(\s*__DIR__\s*\)\s*\.", "./../"),
        (r"(?:__DIR__|dirname\(\s*__FILE__\s*\))\s*\.", "./"),
        (r"^=[\s(]*[$A-Z][^.]*\.\s*['\"]/?", "=~"),  # from a folder that a constant names
        (r"""[\s"'()]""", ""),
        (r"\\", "/"),
    ),
    (
        Rule(r"=([^~$]+)", "folder", has_extension=True),
        Rule(r"=~?(\w[^$]*)", "search", has_extension=True),
        Rule(r"/?(\w.*)", "aliased"),
        Rule(r"/?(\w.*)", "package"),
    ),
)

LANGUAGES = (
    Language(
        "php",
        ".php .phtml",
        "php",
        grammar="tree_sitter_php:language_php",
        queries=("php",),
        imports=_IMPORTS,
        dialect_of=run_by("php"),
        rules=Rules(
            scope="package",
            package_line=r"(?:<\?php\s+)?namespace\s+([\w\\]+)",
            has_globals=True,
            implied_import=r"use\s+(?:function|const)\s+\\?\w+;",
            module_joints=("\\",),
            joints=("::", "->", "\\"),
            own_object=("this", "self", "static"),
            routines_are_global=True,
            capitals_are_types=True,
            type_comes_first=True,
            default_access="open",
            overrides_are_unmarked=True,
            polyfill=r"!\s*\\?(?:\w+_exists|defined)\(",
            names_arguments=True,
            may_add_arguments=True,
            constructors=("__construct",),
            super_call="__construct",
        ),
        nodes=Nodes(
            imports=("namespace_use_declaration",),
            namespaces=("namespace_definition",),
            types=("class_declaration", "interface_declaration", "trait_declaration", "enum_declaration"),
            bases=("base_clause", "class_interface_clause"),
            mixins=r"(?m)^\s+use\s+([\w\\, ]+)[;{]",
            bodies=("declaration_list",),
            variables=("variable_name", "member_access_expression", "nullsafe_member_access_expression"),
        ),
        calling=Calling(
            parameters=("formal_parameters",),
            name=r"[^$]*\$(\w+)",
            rest=r"[^$]*\.\.\.",
            irregular=r"(?s).*\bfunc_get_args?\(",
            arguments=("arguments",),
            label=r"(\w+)\s*:(?!:)",
            spread=r"\.\.\.",
        ),
        lines=Lines(
            declared=(
                *DECLARED,
                r"\b(?:public|protected|private) [\w?|\\ ]*\$(\w+)",
                r"(?m)^[ \t]*\$(?:this->)?(\w+) =(?!=)",
            ),
            not_names=r'"(?:[^"\\]|\\.)*"|\s//.*|/\*.*?\*/',
            head=r"\bfunction\s+&?(\w+)\s*\(",
            type_words="class|interface|trait|enum",
            imports=r"\b(?:use|require|include)(?:_once)?\b",
            import_list=r"\s*[\w\\ ]+,?",
            entries=(*ENTRIES, rf"\[\s*{QUOTED_KEY}\s*=>"),
        ),
    ),
    replace(JSON, name="composer", files="composer.json", family="php", aliases="composer"),
)
