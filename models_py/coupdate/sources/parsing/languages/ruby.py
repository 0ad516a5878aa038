"""Ruby."""

from coupdate.sources.parsing.includes import Rule, Spelling
from coupdate.sources.parsing.languages.grammar import Calling, Nodes
from coupdate.sources.parsing.languages.language import Language, run_by
from coupdate.sources.parsing.languages.lines import DECLARED, ENTRIES, KEY, LOOK_UPS, QUOTED_KEY, Lines
from coupdate.sources.parsing.languages.rules import Rules

_IMPORTS = Spelling(
    (
        # Each way to start at the file's own folder becomes "./".
        (r"""^require_relative\W*?(?=["'])""", "require ./"),
        (r"""File\.expand_path\(\s*["']\.\./([^"']*)["']\s*,\s*__FILE__""", r"./\1"),
        (r"""File\.expand_path\(\s*["']([^"']*)["']\s*,\s*(?:__dir__|File\.dirname\(__FILE__\))""", r"./\1"),
        (r"(?:#\{)?(?:__dir__|File\.dirname\(__FILE__\))\}?", "./"),
        (r"^(?:require|load|autoload\W+\w+\W*?,)|File\.(?:join|expand_path)", ""),
        (",", "/"),
        (r"""\.rb\b|[\s"'()+]""", ""),
        (r".*[{}].*", ""),
    ),
    (
        Rule(r"(\..+)", "folder", has_extension=True, path=r"\1.rb"),
        # The load path holds these folders, so `json` does not mean lib/shop/json.rb.
        *(Rule(r"(\w.*)", "search", has_extension=True, path=rf"{top}/\1.rb") for top in ("lib", "test", "spec")),
        Rule(r"(\w+_helper|\w+/.+)", "search", has_extension=True, path=r"\1.rb"),
    ),
)
_SYMBOL = rf":{KEY}"

LANGUAGES = (
    Language(
        "ruby",
        ".rb .rake .gemspec .ru gemfile rakefile",
        "ruby",
        grammar="tree_sitter_ruby:language",
        queries=("ruby",),
        imports=_IMPORTS,
        dialect_of=run_by("ruby"),
        affixes=":@$?!",
        rules=Rules(
            built_in="Object Kernel Module Class String Symbol Array Hash Integer Numeric Float Range Regexp Proc IO "
            "File Dir Time Date Struct Set Enumerable Comparable Exception NilClass StringIO URI Logger Minitest Test "
            "initialize new call to_s to_str to_a to_ary to_h to_hash to_i to_sym to_proc to_json inspect each map "
            "select reject first last size length empty include key keys values fetch merge delete clear dup clone "
            "freeze hash eql respond_to respond_to_missing method_missing initialize_copy instance_exec is_a "
            "kind_of nil send public_send tap then puts print warn raise fail open close read write name class "
            "included extended inherited start_with end_with each_pair each_key each_value has_key has_value "
            "values_at transform_keys transform_values force_encoding",
            imports_bind=False,
            module_joints=("::",),
            own_object=("self",),
            bare_members="all",
            has_hidden_receivers=True,
            is_untyped=True,
            routines_are_global=True,
            may_be_unset="[@$]",
            defining_string=":",
            polyfill=r"(?:\A\s*|\n.* )unless\b.*(?:defined|respond_to)\?",
            reopens_types=True,
            names_arguments=True,
            constructors=("initialize",),
        ),
        nodes=Nodes(
            types=("class", "module"),
            bases=("superclass",),
            long_names=("scope_resolution", "setter"),
            mixins=r"(?m)^\s*(?:include|extend|prepend)[ (]([A-Z][\w:, ]*)",
            member_names=("instance_variable", "class_variable"),
            marked_names=("identifier", "simple_symbol", "instance_variable", "class_variable", "global_variable"),
            words=("simple_symbol", "hash_key_symbol", "heredoc_content", "uninterpreted"),
        ),
        calling=Calling(
            parameters=("method_parameters",),
            list_is_optional=True,
            only_by_name=r"\w+:",
            optional=r"\w+:\s*\S",
            rest=r"\*(?!\*)|\.\.\.",
            any_name=r"\*\*|\.\.\.",
            aside="&",
            made_names=("simple_symbol",),
            arguments=("argument_list",),
            name_is_call=True,
            maker="new",
            label=r"""(?=\w+:(?!:)|:\w+\s*=>|["'][^"']*["'](?::|\s*=>)|[\w.:]+\s*=>)[:"']?(\w*)""",
            labels_collapse=True,
            spread=r"\*|\.\.\.",
        ),
        lines=Lines(
            not_names=r'"(?:[^"\\]|\\.)*"|\s# .*',
            declared=(
                *DECLARED,
                r"\b(?:module |def self\.|attr_\w+ :|alias(?:_method)? :?)(\w+)",
                r"@(\w+) *(?:\|\|)?=(?!=)",
            ),
            head=r"\bdef\s+(?:\w+\.)?(\w+)[?!]?",
            lead=r"\s*(?:\w+ )?(def)\b",
            type_words="class|module",
            imports=r"\b(?:require|require_relative|load|autoload)\b",
            import_list="",
            entries=(
                *ENTRIES,
                rf"(?:^|[{{,(])\s*{KEY}:\s",
                rf"{_SYMBOL}\s*=>",
                rf"\[{_SYMBOL}\]\s*(?:\|\|)?=(?!=)",
                rf"\[{QUOTED_KEY}\]\s*\|\|=",
            ),
            look_ups=(
                *LOOK_UPS,
                rf"[\w)\]]\[{_SYMBOL}\](?!\s*=(?!=))",
                rf"\.(?:fetch|dig|key\?|delete)[( ][:\"']{KEY}",
            ),
        ),
    ),
)
