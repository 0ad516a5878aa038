"""SQL, and dbt's templates and property files. Those two are read as the Python that their Jinja resembles."""

from dataclasses import replace

from coupdate.sources.parsing.includes import Rule, Spelling
from coupdate.sources.parsing.languages.documents import YAML
from coupdate.sources.parsing.languages.grammar import Calling, Nodes
from coupdate.sources.parsing.languages.language import Language
from coupdate.sources.parsing.languages.lines import DECLARED, Lines
from coupdate.sources.parsing.languages.python import PYTHON
from coupdate.sources.parsing.languages.rules import Rules

_LINES = Lines(
    not_names=r"--.*",
    declared=(
        *DECLARED,
        r"(?i)\bcreate\s[\w ]*?(?:table|view|function|procedure|type)\s+(?:if not exists\s+)?(?:\w+\.)?(\w+)",
        r"\{%-?\s*(?:macro|test|set|snapshot)\s+(\w+)",
    ),
    head=r"(?i)\b(?:function|procedure|macro|test)\s+(?:\w+\.)?(\w+)\s*\(",
    lead=r"(?i)\s*(create|alter)\b",
    type_words="table|view|type",
    imports=r"\b(?:ref|source)\s*\(|\bname:",
    import_list=r"\s*[\"']\w+[\"'],?\s*\)?.*",
)
_SQL = Language(
    "sql",
    ".sql",
    "sql",
    grammar="tree_sitter_sql:language",
    queries=("sql",),
    ignores_case=True,
    rules=Rules(
        imports_bind=False,
        joints=(".",),
        bare_members="all",
        qualified_definitions_are_free=True,
        has_overloads=True,
        keeps_history=True,
    ),
    nodes=Nodes(types=("create_table",), long_names=("object_reference",), words=("literal",)),
    calling=Calling(
        parameters=("function_arguments",),
        name=r"(?:(?:in|out|inout)\s+)?(\w+)",
        optional=r"(?s).*\bdefault\b|out\s",
        rest=r"variadic\s",
        label=r"(\w+)\s*(?:=>|:=)",
    ),
    lines=_LINES,
)
_DBT = Language(
    "dbt",
    "",
    "sql",
    grammar=PYTHON.grammar,
    queries=("dbt",),
    imports=Spelling(
        ((r"""[\s"')]|,\s*\w+\s*=.*""", ""),),
        (
            # A model, a seed or a model in Python. With two arguments, the first is a package.
            *(
                Rule(r"ref\((?:\w+,)?([\w.-]+),?", "search", has_extension=True, path=rf"\1.{ending}")
                for ending in ("sql", "csv", "py")
            ),
            Rule(r"ref\((?:\w+,)?(\w+),?", "declared", has_extension=True),  # a snapshot
            Rule(r"source\((\w+),(\w+),?", "declared", has_extension=True, path=r"\1/\2"),
        ),
    ),
    dialect_of=("sql", r"\{\{-?\s*[^\W\d][\w.]*\s*(?:[(|\[]|-?\}\})|\{%-?\s*[a-z]+\s"),  # not an array, as in '{{1,2}}'
    embedded="dbt_templates",
    rules=Rules(
        built_in="ref source config var env_var this target adapter log run_query statement is_incremental",
        imports_bind=False,
        imports_are_own=True,
        qualifies_by_package=True,
        joints=(".",),
        names_arguments=True,
        may_omit_arguments=True,
    ),
    nodes=Nodes(types=("class_definition",)),
    lines=_LINES,
)
_PROPERTIES = r"""(?m)\b(?:ref|source)\(\s*['"]|^(?:sources|models|seeds):.*\s+(?:#.*\s+)*+- name:"""

LANGUAGES = (
    _SQL,
    _DBT,
    *(
        replace(_DBT, name=f"dbt-in-{host}", dialect_of=(host, _PROPERTIES), embedded="dbt_properties")
        for host in ("yaml", "project")
    ),
    replace(YAML, name="project", files="dbt_project.yml", family="sql", package=r"""(?m)^name: *["']?(\w+)"""),
)
