"""C and C++."""

from dataclasses import replace

from coupdate.sources.parsing.includes import Rule, Spelling
from coupdate.sources.parsing.languages.grammar import PATTERNS_BIND, Nodes
from coupdate.sources.parsing.languages.language import Language
from coupdate.sources.parsing.languages.lines import Lines
from coupdate.sources.parsing.languages.rules import Rules

# Portability folders often hold a stand-in for one of these, which few builds ever see.
_STANDARD_HEADERS = (
    "assert|complex|ctype|dirent|errno|fcntl|fenv|float|getopt|inttypes|io|limits|locale|malloc|"
    "math|memory|netdb|poll|process|pthread|regex|sched|setjmp|signal|stdarg|stdatomic|stdbool|"
    "stddef|stdint|stdio|stdlib|string|strings|syslog|termios|threads|time|unistd|wchar|wctype"
)
_RULES = Rules(
    checks_types=True,
    imports_bind=False,
    module_joints=("::",),
    standard_modules=("std",),
    joints=(".", "::", "->"),
    headers=(".h", ".hh", ".hpp", ".hxx"),
    has_prototypes=True,
    private=r"^static (?!inline)",
)
_C = Language(
    "c",
    ".c",
    "c",
    grammar="tree_sitter_c:language",
    queries=("c",),
    imports=Spelling(
        ((r"\\+", "/"),),
        (
            Rule(r'"(.+)"', "folder", has_extension=True),
            Rule(rf'["<](?!(?:{_STANDARD_HEADERS})\.h.$)(.*[./].*)[">]', "search", has_extension=True),
        ),
    ),
    # A brace alone in the first column, outside comments and strings, ends a function.
    piece_end=rb"""/\*(?s:.*?)(?:\*/|\Z)|//.*|"(?:[^"\\\n]|\\.)*"?|\n(\})\n""",
    rules=_RULES._replace(lacks_classes=True, built_as=".o"),
    nodes=Nodes(
        imports=("preproc_include",),
        types=("class_specifier", "struct_specifier", "union_specifier"),
        bases=("base_class_clause",),
        member_names=("field_identifier",),
        binders=PATTERNS_BIND,
    ),
    lines=Lines(import_list=""),
)
_CPP = replace(
    _C,
    name="cpp",
    files=".cc .cpp .cxx .c++ .hh .hpp .hxx .inl .ipp",
    dialect_of=(
        "c-header",
        r"\n(?:class \w[^;\n]*\n?\{|namespace\b[ \w:]*\r?\n?\{|template ?<|# *include *<[a-z_]+>"
        r"|(?:struct|enum) \w+ (?:final )?: \w|enum class |[ \t]*(?:public|private|protected):|[ \t]+virtual \w.*\()",
    ),
    grammar="tree_sitter_cpp:language",
    queries=("c", "cpp"),
    # In `class LIB_EXPORT Name {` the grammar takes the macro for the name.
    rewrite=(rb"(class|struct) [A-Z][A-Z_\d]+ (?=(?!final )\w+ [:{f])", rb"\1 "),
    piece_end=b"",
    nodes=_C.nodes._replace(namespaces=("namespace_definition",)),
    rules=_RULES._replace(bare_members="all", has_overloads=True, built_as=".o"),
)

LANGUAGES = (_C, replace(_C, name="c-header", files=".h", rules=_RULES._replace(lacks_classes=True)), _CPP)
