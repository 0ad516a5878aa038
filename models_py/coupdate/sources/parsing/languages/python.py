"""Python, also in the code cells of notebooks."""

import builtins
from dataclasses import replace

from coupdate.sources.parsing.includes import Rule, Spelling
from coupdate.sources.parsing.languages.grammar import PATTERNS_BIND, Nodes
from coupdate.sources.parsing.languages.language import Language, run_by
from coupdate.sources.parsing.languages.lines import Lines
from coupdate.sources.parsing.languages.rules import Rules

PYTHON = Language(
    "python",
    ".py .pyi .pyw",
    "python",
    grammar="tree_sitter_python:language",
    queries=("python",),
    imports=Spelling(
        ((r"\s+as\s+\w+|[\s\\]", ""), (r"(?<=\w)\.", "/"), (r"\.", "../")),
        (Rule(r"\.\./+(.*)", "folder", may_drop=1, must_keep=0), Rule(r"(\w.*)", "search", may_drop=1)),
    ),
    dialect_of=run_by(r"python[\d.]*"),
    module=r"(.*?)((?:/__init__)?\.\w+)",
    rules=Rules(
        scope="file",
        package_file="__init__.py",
        built_in=" ".join(dir(builtins)),
        standard_members="is_dir is_file read_text read_bytes write_text write_bytes is_set to_bytes from_bytes",
        lists_built_ins=True,
        supplied="WindowsError PythonFinalizationError reveal_type reveal_locals get_ipython",
        makes_names=r"\bglobals\(\)(?:\[.*\] *=|\.update)|\bversion_info\S* *[<>=]+ *\(?[23](?!, *[1-9])",
        private=r"\b(def|class) \n_",
        passes_on=r"(?m)^__all__|\bPY2\b|version_info",
        imports_names=True,
        imports_all=r"(?m)import\s+\(?\*|^def __getattr__",
        serves_names=r"(?m)^(?:def )?__getattr__\b",
        offering_import="import|from",
        whole_import="import",
        implied_import="from __future__",
        names_in_strings=True,
        bare_members="outside routines",
        is_untyped=True,
        inherits_unseen=True,
        special_method=r"__\w+__",
        capitals_are_types=True,
        absent_key_fails=True,
        names_arguments=True,
        has_starred_parameters=True,
        constructors=("__init__",),
        super_call="__init__",
    ),
    nodes=Nodes(
        imports=("import_statement", "import_from_statement", "future_import_statement"),
        types=("class_definition",),
        bases=("argument_list",),
        binders=PATTERNS_BIND,
    ),
)
_NOTEBOOK = replace(
    PYTHON,
    name="notebook",
    files=".ipynb",
    dialect_of=("", ""),
    module=r"(?!)()()",  # nothing imports one
    embedded="notebooks",
    rules=PYTHON.rules._replace(is_never_imported=True),
    lines=Lines(is_quoted=True),
)

LANGUAGES = (PYTHON, _NOTEBOOK)
