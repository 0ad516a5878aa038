"""The last occurrences of a name that the change removes everywhere else. They are likely, not broken."""

import re
from collections.abc import Iterator, Sequence, Set

from coupdate.ranking.broken.edits import are_alike, whole
from coupdate.ranking.broken.findings import Cause, Finding
from coupdate.ranking.broken.mentions import Mention
from coupdate.ranking.broken.stakes import Line, Stakes
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.parsing import shapes

_MOST_LINES = 8
_MOST_FILES = 3
_STRETCH = 30  # lines that count as one spot
_MOST_READ = 6  # of the removed lines, to tell what they did with the name
_UNUSED = {"definition": "defines", "declaration": "declares", "import": "imports", "local": "sets"}


def leftovers(tree: Tree, stakes: Stakes) -> Iterator[Finding]:
    tree.search(stakes.gone)
    for name, removed in stakes.gone.items():
        hits = tree.hits(name)
        if not 0 < sum(map(len, hits.values())) <= _MOST_LINES or len(hits) > _MOST_FILES:
            continue
        mentions = tree.mentions(name)
        left = [one for one in mentions if one.role != "comment"]
        if not left or any(_is_deprecated(tree, one) for one in mentions):
            continue
        was = {
            one.role
            for edit, at in removed[:_MOST_READ]
            for one in tree.source(edit.old_path or "", old=True).on_line(name, at)
        }
        if was == {"comment"}:
            continue
        is_namesake = any(one.role in was for one in left if one.role in ("local", "definition"))
        cause = Cause.of(*removed[0])
        if "use" in was and not is_namesake and _is_unused(left):
            is_only_tried = all(tree.is_example(edit.old_path or "") for edit, _ in removed)
            # What only tests and examples used is there for a library's users.
            for one in (one for one in left if not (is_only_tried and one.defines and not tree.is_example(one.path))):
                reason = f"{_UNUSED[one.role]} `{name}`, whose last use this change removes"
                yield Finding(one.path, one.line, "likely", "unused_name", name, reason, cause)
        elif "local" not in was and any(one.role == "local" for one in left):
            continue  # a variable that happens to have the name
        elif fate := _skipped(tree, name, removed, left, is_namesake, was):
            for one in left:
                yield Finding(one.path, one.line, "likely", "last_mention", name, f"still has `{name}`, {fate}", cause)


def _is_unused(left: Sequence[Mention]) -> bool:
    """An override is called, and a namespace is used, by code that does not name it."""
    if any(one.role == "import" and one.rules.imports_namespaces for one in left):
        return False
    return len(left) <= 3 and all(one.role in _UNUSED and not (one.is_member and one.is_override) for one in left)


def _skipped(
    tree: Tree, name: str, removed: Sequence[Line], left: Sequence[Mention], is_namesake: bool, was: Set[str]
) -> str | None:
    """What the change does to the name elsewhere, if it has passed over just one spot."""
    if len({one.path for one in left}) > 1 or left[-1].line - left[0].line > _STRETCH:
        return None
    successors = [word for edit, at in removed if (word := edit.successor(name, at))]
    signs = (len(successors) > 1) + any(are_alike(name, word) for word in successors) + (len(left) == 1)
    beside = "\n".join(tree.lines(left[0].path)[left[0].line - 1 : left[0].line + 1])
    if successors and re.search(rf"define +{whole(successors[0])}", beside):  # the new name wraps the old one
        return None
    if successors and signs - is_namesake > 1:
        return f"which this change replaces with `{successors[0]}` everywhere else"
    edited = [(edit, at) for edit, at in removed if edit.path]
    is_alike = any(tree.language(edit.path or "").family == left[0].family for edit, _ in edited)
    if not is_alike or ("definition" not in was and all(map(_stands_alone, left))):
        return None
    spots = len({(edit, at // _STRETCH) for edit, at in edited})
    is_copy = any(edit.removed[at].split() == tree.line(left[0].path, left[0].line).split() for edit, at in edited)
    if spots > 1 and len(edited) > len(left) and (is_copy or (len(left) == 1 and not is_namesake)):
        return f"which this change removes from all {len(removed)} other lines"
    return None


def _stands_alone(mention: Mention) -> bool:
    """A definition, or a use of a library's routine or member, is needed whether or not other lines have the name."""
    is_call = bool(mention.node and shapes.text_of(mention.node.next_sibling).startswith("("))
    return mention.defines or (mention.role in ("use", "label") and (is_call or mention.qualifier is not None))


def _is_deprecated(tree: Tree, mention: Mention) -> bool:
    """Such a name is kept on purpose."""
    around = tree.lines(mention.path)[max(0, mention.line - 8) : mention.line + 2]
    return "deprecat" in " ".join(around).lower()
