"""Prose and settings. Their headings and keys name places and anchors, and stay out of the index of definitions."""

from dataclasses import replace

from coupdate.sources.parsing.languages.language import TEXT, Language
from coupdate.sources.parsing.languages.lines import KEY, Lines, Markup

_SETTINGS = Language(
    "settings",
    ".ini .cfg .conf .properties",
    kind="settings",
    file_pattern=r"\.env[\w.]*",
    lines=Lines(entries=(rf"^\s*(?:export\s+)?[\"']?{KEY}[\"']?\s*[:=]",)),
)


def _with_keys(name: str, files: str, markup: Markup) -> Language:
    grammar = f"tree_sitter_{name}:language"
    return replace(_SETTINGS, name=name, files=files, file_pattern="", grammar=grammar, queries=(name,), markup=markup)


JSON = _with_keys("json", ".json .jsonc", Markup(anchors="pointer"))
TOML = _with_keys("toml", ".toml", Markup())
YAML = _with_keys(
    "yaml",
    ".yaml .yml",
    Markup(
        link=r"""\$ref["']?: *["']?""",
        anchors="pointer",
        own_anchor=r"(?:^|[:-] +)&([\w-]+)",
        inner_link=r"(?:^\s*- +|: +|[\[,] *)\*([\w-]+)\s*(?:$|[,\]#])",
    ),
)

_TARGET = r"^\s*(?:(?:[*+-]|[\d#]+\.) +)?\.\. _`?"  # it may open an item of a list
# Sphinx has one set of labels for all pages, whether they are written in reST or in MyST.
_LABELS = Lines(
    entries=(
        rf"{_TARGET}{KEY}`?:\s*$",
        rf"^\s*\({KEY}\)=\s*$",
        rf"^\s*:(?:name|label): +{KEY}\s*$",
        rf"\{{(?:[^{{}}]* )?#{KEY}(?: [^{{}}]*)?\}}",
    ),
    look_ups=(rf"[:{{](?:num)?ref[:}}]`(?:[^`]*<)?{KEY}>?`",),
)
_SPHINX = Markup(
    has_sections=True,
    link=r"\.\. (?:\|[^|]+\| )?[\w-]+:: +|:download:`[^`]*?|`[^`<]*<(?=[^<>]*>`_)",
    reference=r"\.\. auto\w+:: +|[:{](?:func|meth|class|attr|exc|obj|data|const)[:}]`[^`]*?",
    page=r"[:{]doc[:}]`([^`]*<)?$",
    page_list="toctree",
    anchors="title",
    own_anchor=rf"{_TARGET}([^:`]+)`?:|`([^`<]+?)\s*<[^<>]+>`_(?!_)",
    inner_link=r"`([^`<>]+)`_(?!\w)|(?<![\w`-])([^\W_][\w-]*)_(?![\w`*])",
)
_MARKDOWN = _SPHINX._replace(  # MyST brings Sphinx's markup to it
    has_fences=True,
    link=r"\]\(<?|^\s*\[[^\]]+\]: +|\b(?:src|href)=[\"']",
    reference=r"^::: +",
    anchors="slug",
    own_anchor=r"""\b(?:id|name)=["']([^"']+)|\{ *:? *#([\w-]+)[^{}]*\}|^\(([\w-]+)\)=""",
    inner_link="",
)
_ASCIIDOC = Markup(has_sections=True, has_fences=True, link=r"\b(?:include|image|xref|link)::?")

LANGUAGES = (
    _SETTINGS,
    JSON,
    TOML,
    YAML,
    Language("markdown", ".md .mdx .markdown", kind="prose", lines=_LABELS, markup=_MARKDOWN),
    Language("rst", ".rst", kind="prose", lines=_LABELS, markup=_SPHINX),
    Language("asciidoc", ".adoc", kind="prose", lines=_LABELS, markup=_ASCIIDOC),
    Language("plain", ".txt", kind="text", file_pattern="[A-Z]+", markup=Markup(has_sections=True)),
    Language(TEXT, "", kind="text"),
)
