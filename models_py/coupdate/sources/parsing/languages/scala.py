"""Scala."""

from coupdate.sources.parsing.includes import Rule, Spelling
from coupdate.sources.parsing.languages.grammar import Calling, Nodes
from coupdate.sources.parsing.languages.language import Language
from coupdate.sources.parsing.languages.lines import DECLARED, ENTRIES, LOOK_UPS, QUOTED_KEY, Lines
from coupdate.sources.parsing.languages.rules import Rules

LANGUAGES = (
    Language(
        "scala",
        ".scala .sc .sbt",
        "java",
        grammar="tree_sitter_scala:language",
        queries=("scala",),
        imports=Spelling(
            (
                (r"(?:\s*=>|\sas\s)\s*\w+|_root_\.", ""),
                (r"\b(?:_|given)\b", "*"),
                (r"^import\s(?s:(.*))", r"{\1}"),
                (r"[\s;`]", ""),
                (r"\.", "/"),
            ),
            (Rule(r"(.+)/\*", "members"), Rule(r"(.+?)(?:/\*)?", "package", may_drop=2)),
        ),
        rules=Rules(
            checks_types=True,
            scope="package",
            package_line=r"package\s+(?!object\b)([\w.]+)",
            nests_packages=True,
            imports_from_values=True,
            built_in="apply unapply copy toString equals hashCode map flatMap filter foreach foldLeft foldRight toList "
            "toVector toSet toMap toSeq toOption isEmpty nonEmpty headOption getOrElse orElse zipWithIndex mkString",
            imports_all=r"(?m)^\s*import\b.*(?:[._ ]_|\*)\s*\}?$",
            implied_import=r"import (?:java\.lang|scala)\.\w+$",
            bare_members="all",
            has_hidden_receivers=True,
            has_overloads=True,
            names_arguments=True,
        ),
        nodes=Nodes(
            imports=("import_declaration",),
            namespaces=("package_clause", "package_object"),
            types=("class_definition", "object_definition", "trait_definition", "enum_definition", "package_object"),
            bases=("extends_clause",),
            bodies=("template_body",),
        ),
        calling=Calling(
            parameters=("parameters", "class_parameters"),
            name=r"(?s)(?:@\S+\s+|[\w\[\]]+\s+)*(\w+)\s*:",
            rest=r"(?s).*\*$",
            irregular=r"(?s)[^(]*(?:\boverride\b|\((?:implicit|using)\b)",
            other_constructors=r"\bdef (?:this|apply)\b",
            arguments=("arguments",),
            trailing=("block", "case_block"),
            skipped=("type_arguments",),
            label=r"(\w+)\s*=(?![=>])",
            spread=r"(?s).*\*$|using\b",
        ),
        lines=Lines(
            declared=(*DECLARED, r"\b(?:object|given) (\w+)"),
            head=r"\b(?:def|class)\s+(\w+)\s*(?:\[.*?\])?(?: private\S* ?)?\(",
            type_words="class|trait|object|enum",
            import_list=r"\s*\w+,?",
            entries=(*ENTRIES, rf"{QUOTED_KEY}\s*->"),
            look_ups=(*LOOK_UPS, rf"\b[a-z]\w*\({QUOTED_KEY}\)"),
        ),
    ),
)
