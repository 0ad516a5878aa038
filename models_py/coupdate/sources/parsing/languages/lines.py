"""What single lines look like. A hunk is too little to parse, so the defaults are shapes that most languages share."""

import re
from typing import NamedTuple

# In the patterns for keys.
KEY = r"(?P<key>[A-Za-z_][\w.-]*\w)"
QUOTED_KEY = rf"[\"']{KEY}[\"']"

DECLARED = (
    r"\b(?:def|fn|func|function|class|struct|enum|union|trait|interface|type|mod|define|let(?: mut)?|var|val|const"
    r"|static|proc|procedure|as|for|macro_rules!)[ \t]+(?:\([^()\n]{1,80}\) )?(?=(\w+))",
    # A type and then a name.
    r"(?m)^[ \t]*+(?!(?:return|new|else|throw|await|assert|raise|yield|case|if|while|go|defer|import|from|use)\b)"
    r"(?:[\w:.<>\[\],?]++[ *&]++){1,7}(\w++) ?[(;=\[]",
    # An assignment, a field, or a member of an enumeration.
    r"(?m)^[ \t]*+(?:pub(?:\(\w+\))? |self\.|this\.|\} )?(\w++)(?:, \w+)* ?(?::=|=(?!=)|: | +[\w*\[\].]+ *$|[,;] *$)",
)
HEAD = (
    r"(?i)\b(?:def|fn|func|function|procedure|constructor|define)\s+(?:\([^()]*\)\s*|\*\s*|\w+\.)?(\w+)\s*"
    r"(?:[<\[].*?[>\]])?(?:\(|;)"
    r"|^\s*(?!(?:return|new|else|throw|await|assert|raise|yield|case|if|while|for|go|defer|match|let|with|not|and|or)\b)"
    r"(?:[\w:.<>\[\],?@]++[ *&]++){1,9}(?:\w+::)*(\w+)\s*(?:<[^()]*>)?\("
    r"|(\w+)\s*[=:]\s*(?:async\s*)?(?:function\s*)?\((?=.*=>|.*\{|$)"
    r"|^\s*(?!(?:if|while|for|switch|catch|pub)\b)(\w+)(?:<[^()]*>)?\((?=.*\)[^;]*\{|$|.*\):)|^(?!pub\b)(\w+)\("
)
ENTRIES = (
    rf"(?:^|[{{,(])\s*{QUOTED_KEY}\s*(?::(?!:)|=>)",
    rf"\[{QUOTED_KEY}\]\s*=(?!=)",
    rf"\b(?:[sS]et\w*|[pP]ut\w*|insert|[aA]dd|[rR]egister\w*|[dD]efine\w*)\(\s*{QUOTED_KEY}(?:\.\w+\(\))?\s*,",
)
LOOK_UPS = (
    rf"[\w)\]]\[{QUOTED_KEY}\](?!\s*=(?!=))",
    rf"\b(?:\w*[gG]et(?!attr)\w*|[lL]ookup\w*|pop|var|env)!?\(\s*(?:\w+,\s*)?{QUOTED_KEY}",
    rf"\$\{{\{{?\s*(?:env\.|inputs\.|matrix\.)?{KEY}",
)


class Lines(NamedTuple):
    """Each is a pattern, or several."""

    comment: str = r"\s*(?://|/\*|\*[\s/]|\*$|#[\s#]|#$|--\s|<!--|$)"
    not_code: str = r'"[^"\n]*"|`[^`\n]*`|/\*.*|//.*| # .*'
    # What cannot hold the name of a definition.
    not_names: str = r'"(?:[^"\\]|\\.)*"|//.*|/\*.*?\*/'
    # The group is a name that the line declares, or one that it uses: a member, a call, a type or a constant.
    declared: tuple[str, ...] = DECLARED
    used: tuple[str, ...] = (r"(?:\.|->|::)([A-Za-z_]\w+)", r"\b([A-Z]\w+[A-Z_]\w+|\w++(?=!?\())")
    # The start of a routine's definition, up to its parameters. The last group is its name.
    head: str = HEAD
    # The start of a line whose names after a dot may be definitions.
    lead: str = r"(?i)\s*(export|procedure|function|constructor)\b"
    # The tokens after which a name is read, and not defined.
    before_reading: tuple[str, ...] = ("=", "return", "!", "+", "-")
    # The words before the name of a type.
    type_words: str = "class|struct|interface|record|enum|type"
    # A word in the first line of an import, and a later line of a long one.
    imports: str = r"\b(?:import|from|use|mod|include|require|uses|path)\b|\{\$[iI]"
    import_list: str = r"\s*(?:[\w.]+ )?[\w\"{}:,./ -]+[,;\"]"
    # Where a key is given a value, and where it is looked up.
    entries: tuple[str, ...] = ENTRIES
    look_ups: tuple[str, ...] = LOOK_UPS
    # Each line of code is a JSON string.
    is_quoted: bool = False

    def code(self, lines: list[str]) -> list[str]:
        if not self.is_quoted:
            return lines
        return [re.sub(r'^\s*"|(?:\\n)?",?$|\\(["\\])', r"\1", line) for line in lines]


class Markup(NamedTuple):
    """How documents, and comments that become documents, point at things. Each string is a pattern."""

    has_sections: bool = False
    has_fences: bool = False
    # Markup that a path follows, and markup that a definition's name follows.
    link: str = ""
    reference: str = ""
    # Markup that the name of a page follows, without its extension, and a block that lists such names.
    page: str = ""
    page_list: str = ""
    # How a heading or a key becomes the anchor that a link has after `#`.
    anchors: str = ""
    # The group is an anchor that is written out.
    own_anchor: str = ""
    # The group is a heading or an anchor of the same file that a line points to.
    inner_link: str = ""
