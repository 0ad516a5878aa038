"""Shell scripts, in the syntax of sh and Bash."""

from coupdate.sources.parsing.includes import Rule, Spelling
from coupdate.sources.parsing.languages.grammar import Calling, Nodes
from coupdate.sources.parsing.languages.language import Language, run_by
from coupdate.sources.parsing.languages.lines import DECLARED, KEY, LOOK_UPS, Lines
from coupdate.sources.parsing.languages.rules import Rules

LANGUAGES = (
    Language(
        "shell",
        ".sh .bash .zsh .ksh .bats .bashrc .bash_profile .zshrc",
        "shell",
        grammar="tree_sitter_bash:language",
        queries=("shell",),
        imports=Spelling(
            # A variable or a command at the start stands for some folder, most often the script's own.
            ((r"[\"']", ""), (r"^(?:\$\(.*\)|\$\{.*\}|\$\w+|`.*`)/", "./"), (r".*[${}].*", "")),
            (
                Rule(r"([^/~].*)", "folder", has_extension=True),
                Rule(r"(?:\.\.?/)*([^/~.].*)", "search", has_extension=True),
            ),
        ),
        dialect_of=run_by("sh|bash|dash|ksh|zsh|bats"),
        # The grammar takes a line that starts with a backslash for more of the line before.
        rewrite=(rb"(?m)(^[ \t]*|[;&|] *)\\(?=[.\w])", rb"\1"),
        rules=Rules(
            built_in="cd echo ls cp mv rm cat grep sed awk curl wget git sudo which uname readlink realpath exit test "
            "command type printf PATH HOME IFS PWD LANG LC_ALL SHELL TERM TMPDIR",
            imports_bind=False,
            joints=(),
            routines_are_global=True,
            may_be_unset=r"\$",
            may_omit_arguments=True,
            may_add_arguments=True,
        ),
        nodes=Nodes(
            variables=("variable_name",), marked_names=("word",), words=("word", "heredoc_body", "heredoc_content")
        ),
        calling=Calling(
            numbered=r"\$(?:([1-9])|\{([1-9])(?:\}|:?\?))",
            irregular=r"(?s).*(?:\bshift\b|\$#|\bset --)",
            commands=("command",),
            spread=r"""\$|.*\$\{?[@*]|.*\[[@*]\]""",
        ),
        lines=Lines(
            before_reading=("=", "$", "!"),
            not_names=r"\s# .*",
            declared=(*DECLARED, r"(?m)^[ \t]*(\w+) ?\(\)", r"\b(?:local|export|readonly|declare)(?: -\w+)* (\w+)"),
            used=(r"\$\{?([A-Za-z_]\w+)", r"(?m)(?:^[ \t]*|\$\(|[|&;!] |\bif )([a-z]\w*_\w+)(?![\w=(])"),
            head=r"^\s*(?:function\s+(?:[\w:.-]*[:.-])?(\w+)|(?:[\w:.-]*[:.-])?(\w+)\s*\(\))",
            imports=r"(?:^|[\s\\])(?:\.|source)\s",
            import_list="",
            entries=(rf"\[[\"']?{KEY}[\"']?\]=",),
            look_ups=(*LOOK_UPS, rf"\$\{{\w+\[[\"']?{KEY}", rf"\${KEY}"),
        ),
    ),
)
