"""Swift. An import names a whole module, so a file counts as importing the types that it names."""

from coupdate.sources.parsing.languages.grammar import Calling, Nodes
from coupdate.sources.parsing.languages.language import Language
from coupdate.sources.parsing.languages.lines import DECLARED, ENTRIES, LOOK_UPS, QUOTED_KEY, Lines
from coupdate.sources.parsing.languages.rules import Rules

LANGUAGES = (
    Language(
        "swift",
        ".swift",
        "swift",
        grammar="tree_sitter_swift:language",
        queries=("swift",),
        implied_package="module",
        rules=Rules(
            checks_types=True,
            built_in="Result Error Optional Array Dictionary Set String Data URL Task Never init description "
            "debugDescription localizedDescription errorDescription rawValue hashValue isEmpty compactMap flatMap "
            "allSatisfy firstIndex removeAll mapError",
            imports_bind=False,
            module_joints=(),
            joints=(".",),
            bare_members="all",
            has_hidden_receivers=True,
            capitals_are_types=True,
            default_access="open",
            overrides_are_unmarked=True,
            has_overloads=True,
            names_arguments=True,
            constructors=("init",),
            super_call="init",
        ),
        nodes=Nodes(
            types=("class_declaration", "protocol_declaration"),
            bases=("inheritance_specifier",),
            types_are_open=True,
            long_names=("user_type", "pattern"),
        ),
        calling=Calling(
            name=r"(?:@\w+\s+)*(\w+)",
            only_by_name=r"(?!_\s)",
            rest=r"(?s).*\.\.\.$",
            arguments=("value_arguments",),
            trailing=("lambda_literal",),
            skipped=("type_arguments",),
            wrappers=("call_suffix", "constructor_suffix"),
            label=r"(\w+)\s*:",
            spread=r"(?:\w+:)+$",  # `f(to:)` names the routine, and does not call it
        ),
        lines=Lines(
            declared=(*DECLARED, r"\b(?:protocol|actor|typealias|associatedtype) (\w+)", r"(?m)^[ \t]*case (\w+)"),
            head=r"\bfunc\s+(\w+)\s*(?:<.*?>)?\(|(?<![.\w])(init)[?!]?\s*(?:<.*?>)?\(",
            type_words="class|struct|enum|protocol|actor|extension",
            import_list="",
            entries=(*ENTRIES, rf"\[\s*{QUOTED_KEY}\s*:"),
            look_ups=(*LOOK_UPS, rf"\(forKey: {QUOTED_KEY}", rf"[?!]\[{QUOTED_KEY}\](?!\s*=(?!=))"),
        ),
    ),
)
