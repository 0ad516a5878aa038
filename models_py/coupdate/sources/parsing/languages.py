"""The table of languages. To add one, write `queries/<name>.scm` and an entry here."""

import posixpath
import re
from dataclasses import dataclass, field, replace

from coupdate.sources.parsing.includes import Rule, Spelling

TEXT = "text"


@dataclass(frozen=True)
class Language:
    name: str
    # Extensions with their dot, or whole file names.
    files: str
    # Languages of one family include and call each other.
    family: str
    # "module:function" or "module:function:argument" that returns the tree-sitter grammar.
    grammar: str = ""
    queries: tuple[str, ...] = ()
    imports: Spelling = field(default_factory=Spelling)
    # Splits a file's path into what imports call it and the rest. Of two files, the shorter rest wins.
    module: str = r"(.*)(\.[^.]+)"
    ignores_case: bool = False
    # (pattern, replacement) applied before parsing, where the grammar needs help.
    rewrite: tuple[bytes, bytes] | None = None
    # (pattern, language): a file that matches is parsed as that language instead.
    dialect: tuple[bytes, str] | None = None
    # Where its group matches, a file can be cut into pieces that parse alone. Other matches are passed over.
    piece_end: bytes = b""
    # For a manifest: finds the name under which its folder is imported.
    package: str = ""


# Portability folders often hold a stand-in for one of these, which few builds ever see.
_STANDARD_HEADERS = (
    "assert|complex|ctype|dirent|errno|fcntl|fenv|float|getopt|inttypes|io|limits|locale|malloc|"
    "math|memory|netdb|poll|process|pthread|regex|sched|setjmp|signal|stdarg|stdatomic|stdbool|"
    "stddef|stdint|stdio|stdlib|string|strings|syslog|termios|threads|time|unistd|wchar|wctype"
)
_C = Spelling(
    ((r"\\+", "/"),),
    (
        Rule(r'"(.+)"', "folder", has_extension=True),
        Rule(rf'["<](?!(?:{_STANDARD_HEADERS})\.h.$)(.*[./].*)[">]', "search", has_extension=True),
    ),
)
_CSHARP = Spelling(
    ((r"^(global\s+)?using\s+|global::|<.*|;", ""), (r"^static\s|^.*=", "="), (r"\s", ""), (r"\.", "/")),
    (Rule(r"=(.+)", "package", may_drop=1), Rule(r"=?(.+)", "members")),
)
_GO = Spelling(
    ((r'["`]', ""),),
    (
        Rule(r"(\..*)", "folder"),
        Rule(r"(.+)", "package"),
        # Before modules, a repository was imported as host/owner/name.
        Rule(r"[^/.]+\.[^/]+/[^/]+/[^/]+/(.+)", "top"),
    ),
)
_JAVA = Spelling(
    ((r"^import\s+(static\s)?|[\s;]", ""), (r"\.", "/")),
    (Rule(r"(.+)/\*", "members"), Rule(r"(.+?)(?:/\*)?", "package", may_drop=2)),
)
_JAVASCRIPT = Spelling(
    ((r"[\"']|\?.*", ""),),
    (
        Rule(r"(\..*\.\w+)", "folder", has_extension=True),
        # TypeScript imports a.ts as "./a.js".
        Rule(r"(\..*?)(?:/index)?(?:\.[cm]?jsx?)?", "folder"),
        Rule(r"([\w@].*?)(?:/index)?(?:\.[cm]?jsx?)?", "package"),
        # "@/a", "~/a", "/a" and "a/b" start at a folder that the bundler's settings name.
        Rule(r"(?:[@~]?/|(?=[\w-]+/))(.+?)(?:/index)?(?:\.[cm]?jsx?)?", "search"),
    ),
)
_PASCAL = Spelling(
    ((r"^\{\$\w+\s+'?([^'}]*?)'?\s*\}$", r'"\1"'), (r"\\+", "/")),
    (
        Rule(r'"(.+)"', "folder", has_extension=True),
        Rule(r'"(.+)"', "search", has_extension=True),
        Rule(r'"?([^"]+)"?', "search"),
    ),
)
_PYTHON = Spelling(
    ((r"\s+as\s+\w+|[\s\\]", ""), (r"(?<=\w)\.", "/"), (r"\.", "../")),
    (
        Rule(r"\.\./+(.*)", "folder", may_drop=1, must_keep=0),
        Rule(r"(\w.*)", "search", may_drop=1),
    ),
)
_RUST = Spelling(
    (
        (r"//.*|\s+as\s+\w+", ""),
        (r"^(?:pub(?:\([^)]*\))?\s+)?mod\s+(?:r#)?(\w+)\s*;", r"=\1"),
        (r"\s|r#|\*", ""),
        (r"::", "/"),
        (r"\bsuper\b", ".."),
        (r"\bself\b", "."),
    ),
    (
        Rule(r'"(.+)"', "folder", has_extension=True),
        Rule(r"=(.+)", "module"),
        # The modules of a crate's root file, such as tests/a.rs, lie beside it.
        Rule(r"=(.+)", "folder"),
        Rule(r"crate/(.*)", "root", may_drop=8, must_keep=0),
        Rule(r"(\..*)", "module", may_drop=8, must_keep=0),
        Rule(r"(?!crate/)(\w.*)", "module", may_drop=8),
        Rule(r"(?!crate/|std/|core/|alloc/)/?(\w.*)", "package", may_drop=8),
        # Before the 2018 edition, every path started at the crate's root.
        Rule(r"(?!crate/|std/|core/|alloc/)/?(\w.*)", "root", may_drop=8),
    ),
)

# A macro around items, as in `cfg_rt! { mod a; }`, would hide them in a list of tokens.
_RUST_ITEM_MACRO = (
    rb"(?m)^[ \t]*\w+! \{(?=\s*(?:#!?\[|//|(?:pub|mod|use|fn|impl|struct|enum|trait|unsafe)\b))",
    b"extern {",
)
# A brace alone in the first column, outside comments and strings, ends a function.
_C_PIECE_END = rb"""/\*(?s:.*?)(?:\*/|\Z)|//.*|"(?:[^"\\\n]|\\.)*"?|\n(\})\n"""
_CPP_HEADER = (rb"\n(?:class \w[^;\n]*\n?\{|namespace\b[ \w:]*\n?\{|template ?<)", "cpp")

_C_FILE = Language("c", ".c", "c", "tree_sitter_c:language", ("c",), _C, piece_end=_C_PIECE_END)
_JAVASCRIPT_FILE = Language(
    "javascript",
    ".js .jsx .mjs .cjs",
    "javascript",
    "tree_sitter_javascript:language",
    ("ecmascript", "javascript"),
    _JAVASCRIPT,
    module=r"(.*?)((?:/index)?(?:\.d)?\.\w+)",
)
_TYPESCRIPT_FILE = replace(
    _JAVASCRIPT_FILE,
    name="typescript",
    files=".ts .mts .cts",
    grammar="tree_sitter_typescript:language_typescript",
    queries=("ecmascript", "typescript"),
)

_TABLE = (
    _C_FILE,
    replace(_C_FILE, name="c-header", files=".h", dialect=_CPP_HEADER),
    Language("cpp", ".cc .cpp .cxx .c++ .hh .hpp .hxx .inl .ipp", "c", "tree_sitter_cpp:language", ("c", "cpp"), _C),
    Language("csharp", ".cs", "csharp", "tree_sitter_c_sharp:language", ("csharp",), _CSHARP),
    Language("go", ".go", "go", "tree_sitter_go:language", ("go",), _GO, module=r"(.*)/[^/]*(?<!_test)\.go()"),
    Language("java", ".java", "java", "tree_sitter_java:language", ("java",), _JAVA),
    _JAVASCRIPT_FILE,
    _TYPESCRIPT_FILE,
    replace(_TYPESCRIPT_FILE, name="tsx", files=".tsx", grammar="tree_sitter_typescript:language_tsx"),
    Language(
        "pascal",
        ".pas .dpr .lpr .pp",
        "pascal",
        "tree_sitter_language_pack:get_binding:pascal",
        ("pascal",),
        _PASCAL,
        ignores_case=True,
    ),
    Language(
        "python",
        ".py .pyi .pyw",
        "python",
        "tree_sitter_python:language",
        ("python",),
        _PYTHON,
        module=r"(.*?)((?:/__init__)?\.\w+)",
    ),
    Language(
        "rust",
        ".rs",
        "rust",
        "tree_sitter_rust:language",
        ("rust",),
        _RUST,
        module=r"(.*?)((?:/mod|/lib|/main)?\.rs)",
        rewrite=_RUST_ITEM_MACRO,
    ),
    Language("cargo", "cargo.toml", "rust", package=r'(?m)^\[package\](?:.*\n){1,40}?name *= *"([^"]+)"'),
    Language("go-mod", "go.mod", "go", package=r'(?m)^module[ \t]+"?([^\s"]+)'),
    Language("npm", "package.json", "javascript", package=r'"name"\s*:\s*"([^"]+)"'),
    Language(TEXT, "", TEXT),
)

LANGUAGES = {language.name: language for language in _TABLE}
_BY_FILE = {file: language for language in _TABLE for file in language.files.split()}


def language_of(path: str) -> Language:
    name = posixpath.basename(path).lower()
    return _BY_FILE.get(name) or _BY_FILE.get(posixpath.splitext(name)[1], LANGUAGES[TEXT])


def module_of(path: str) -> tuple[str | None, int]:
    """The path, from "/", by which imports know a file, and its rank among files with that path (lowest wins)."""
    language = language_of(path)
    found = language.grammar and re.fullmatch(language.module, f"/{path}", re.DOTALL)
    if not found:
        return None, 0
    return found[1].lower() if language.ignores_case else found[1], len(found[2])
