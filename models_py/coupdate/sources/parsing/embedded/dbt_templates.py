"""The Jinja of a dbt model or macro, written as Python. No grammar for Jinja knows dbt's own tags."""

import re

from coupdate.sources.parsing.embedded import Code, Numbering

_STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
_TAG = re.compile(
    r"(?s)\{%[-+]?\s*raw\s*[-+]?%\}.*?(?:endraw|\Z)|\{#(?P<comment>.*?)(?:#\}|\Z)"
    rf"|\{{\{{[-+]?(?P<value>(?:{_STRING}|.)*?)(?:-?\}}\}}(?!\}})|\Z)"
    rf"|\{{%[-+]?\s*(?P<word>\w*)(?P<rest>(?:{_STRING}|.)*?)(?:[-+]?%\}}|\Z)"
)
_SOURCE = re.compile(r"""\bsource\(\s*["'](\w+)["']\s*,\s*["'](\w+)["']""")
_DISPATCH = re.compile(r"""\bdispatch\(\s*(?:macro_name\s*=\s*)?["'](\w+)""")
_CALL = re.compile(r"""\b(?:ref|source)\(\s*["'][^()\n]*\)""")
_RESERVED = ("return", "from", "import", "class", "except", "as", "with", "global", "pass", "try", "del", "lambda")


def code_in(text: str) -> Code:
    numbering, indent = Numbering(text), ""
    for tag in _TAG.finditer(text):
        word, line = tag["word"], numbering.line_at(tag.start())
        if tag["comment"] is not None:
            yield from ((at, f"{indent}#{one}") for at, one in numbering.lines(tag.start(), tag["comment"]))
        elif word in ("endmacro", "endtest"):
            yield line, f"{indent}pass"
            indent = ""
        elif part := "value" if tag["value"] else "rest" if word and tag["rest"].strip() else None:
            is_macro = word in ("macro", "test")
            indent = "" if is_macro else indent
            lines = numbering.lines(tag.start(part), _statement(word, _expression(tag[part])))
            yield from ((at, indent + one) for at, one in lines)
            indent = " " if is_macro else indent
            for at, written in numbering.lines(tag.start(part), tag[part]):
                # A hook is a template inside a string.
                more = calls_in(written) if "{{" in written else _implied(written)
                yield from ((at, indent + one) for one in more)


def calls_in(line: str) -> list[str]:
    """Each `ref` and `source` in a line, as statements."""
    return [*_CALL.findall(line), *_implied(line)]


def _implied(line: str) -> list[str]:
    """The names that strings stand for."""
    tables = [f"{source}.{table}" for source, table in _SOURCE.findall(line)]
    return tables + [f"default__{macro}" for macro in _DISPATCH.findall(line)]


def _expression(text: str) -> str:
    """Jinja joins with `~` and needs no `else`, has fewer reserved words, and strings may span lines."""
    words = {word: f"{word}_" for word in _RESERVED} | {"~": "+", "if": "if" if re.search(r"\belse\b", text) else "and"}

    def spelled(found: re.Match[str]) -> str:
        token = found[0]
        return f"{token[0] * 2}{token}{token[0] * 2}" if "\n" in token else words.get(token, token)

    return re.sub(rf"(?s){_STRING}|~|\b[a-z]+\b", spelled, text)


def _statement(word: str | None, rest: str) -> str:
    if word in ("macro", "test"):
        return f"def {rest.rstrip()}:"
    if word == "snapshot":
        return f"global {rest}"
    if word == "set":
        names, _, value = rest.partition("=")
        return f"{names.partition('|')[0].strip()} = ({value or 0})"
    if word == "for" and (loop := re.fullmatch(r"(?s)(.*?)\sin\b(.*)", rest)):
        return f"for {loop[1].strip().strip('()')} in ({loop[2]}): pass"
    return f"({rest})" if word in (None, "if", "elif", "do", "call") else "pass"
