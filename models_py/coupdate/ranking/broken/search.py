"""Runs the rules over a change. A file is parsed only if the words of its edit give a rule something to do."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from coupdate.ranking.broken.anchors import dead_links
from coupdate.ranking.broken.findings import Finding
from coupdate.ranking.broken.keys import removed_entries, removed_keys
from coupdate.ranking.broken.parameter_edits import ListEdit, edited_lists
from coupdate.ranking.broken.roles import says_generated
from coupdate.ranking.broken.stakes import Stakes, read_stakes
from coupdate.ranking.broken.tree import Tree, may_be_code
from coupdate.sources.parsing.languages import language_of

NEARBY = 20  # lines; a reader who is sent to one line sees the others this near


def findings(tree: Tree, *, only_broken: bool = False) -> list[Finding]:
    """One for a line, the broken ones first. In a level, lines near an earlier one come last."""
    best: dict[tuple[str, int, str], Finding] = {}
    rebuilt = _may_be_rebuilt(tree)
    every = (
        one._replace(level="likely") if one.cause.path in rebuilt else one for one in _by_every_rule(tree, only_broken)
    )
    found = sorted(every, key=lambda one: one.level != "broken")
    renamed = {one.cause for one in found if one.kind == "undefined_name"}  # which says more of the same line
    for one in (one for one in found if not (one.kind == "missing_definition" and one.cause in renamed)):
        is_known = one.path not in tree.unread and (one.path in tree.edit_of or one.path not in tree.untracked)
        # A generator's output agrees with itself, though its library may hold what it used to spell out.
        is_regenerated = one.line and one.path == one.cause.path and says_generated(tree.lines(one.path)[:5])
        is_kept_up = tree.role_of(one.path) != "vendored" and not is_regenerated
        if (
            is_known
            and is_kept_up
            and (one.level == "broken" or not (only_broken or tree.role_of(one.path) == "generated"))
        ):
            best.setdefault((one.path, one.line, "" if one.line else one.name), one)
    ordered, seen = [], Counter[str]()
    last: Finding | None = None
    for _, one in sorted(best.items(), key=lambda item: (item[1].level, item[0])):
        is_repeat = last is not None and are_near(last, one)
        last = last if is_repeat else one
        is_aside = tree.role_of(one.path) in ("doc", "test")
        ordered.append((one.level, is_repeat, -one.probability, is_aside, seen[one.name], one))
        seen[one.name] += 1
    return [one for *_, one in sorted(ordered)]


def are_near(one: Finding, other: Finding) -> bool:
    return one.path == other.path and one.level == other.level and abs(one.line - other.line) <= NEARBY


def _may_be_rebuilt(tree: Tree) -> set[str | None]:
    """The generated files that a change deletes while it edits the build, which may now make them."""
    deleted = [edit for edit in tree.edits if not edit.path]
    if not (deleted and any(tree.role_of(path) == "build" for path in tree.edit_of)):
        return set()
    return {edit.old_path for edit in deleted if says_generated(islice(edit.removed.values(), 5))}


def _by_every_rule(tree: Tree, only_broken: bool) -> Iterator[Finding]:
    tree.load(path for path, edit in tree.edit_of.items() if edit.blocks and may_be_code(path))
    stakes, lists = read_stakes(tree), edited_lists(tree)
    if only_broken:
        stakes.gone = {word: stakes.gone[word] for word in stakes.renamed}
    loses_paths = bool(tree.old_edit_of.keys() - tree.edit_of.keys())
    yield from removed_keys(tree, removed_entries(tree))
    yield from dead_links(tree)
    yield from _by_passing(tree)
    if stakes.defining or stakes.gone or lists or loses_paths:
        yield from _by_parsing(tree, stakes, lists, loses_paths, only_broken)
    if not only_broken and any(edit.added and tree.language(edit.path or "").is_source for edit in tree.edits):
        yield from _by_additions(tree)


def _by_additions(tree: Tree) -> Iterator[Finding]:
    from coupdate.ranking.broken import additions, lacking, outgrown, unused
    from coupdate.ranking.broken.links import Links

    links, names = Links(tree), additions.new_names(tree)
    yield from outgrown.outgrown_routines(links, names)
    yield from _one_for_each_file(lacking.lacking_names(links, names))
    yield from _one_for_each_file(unused.unused_names(tree, names))


def _one_for_each_file(found: Iterable[Finding]) -> Iterator[Finding]:
    """Several names mostly lack the same edit. Each missing import is an edit of its own."""
    seen = set()
    for one in found:
        if (key := (one.path, one.kind, one.home or one.line)) not in seen:
            seen.add(key)
            yield one


def _by_passing(tree: Tree) -> Iterator[Finding]:
    for edit in (edit for edit in tree.edits if edit.old_path and edit.removed):
        language = language_of(edit.old_path or "")
        pattern = language.rules.offers_all
        loses_offer = edit.path and pattern and any(re.search(pattern, line) for line in edit.removed.values())
        if language.aliases or loses_offer:
            from coupdate.ranking.broken import passing
            from coupdate.ranking.broken.links import Links

            yield from (passing.lost_offers if loses_offer else passing.lost_aliases)(Links(tree), edit)


def _by_parsing(
    tree: Tree, stakes: Stakes, lists: list[ListEdit], loses_paths: bool, only_broken: bool
) -> Iterator[Finding]:
    from coupdate.ranking.broken import bindings, calls, definitions, diagrams, leftovers, paths, removals, undefined
    from coupdate.ranking.broken.links import Links

    links = Links(tree)
    removed = removals.removals(tree, stakes)
    tree.search({one.old.name for one in removed if one.old.defines} | stakes.words | diagrams.words_to_search(removed))
    yield from diagrams.outdated_diagrams(tree, removed)
    yield from paths.removed_paths(links) if loses_paths else ()
    for one in sorted(removed, key=lambda one: not one.old.defines):  # a line keeps its first reason
        yield from (definitions.removed_definition if one.old.defines else bindings.removed_binding)(links, one)
    yield from calls.unfit_calls(links, lists)
    yield from undefined.undefined_names(links, stakes)
    yield from () if only_broken else leftovers.leftovers(tree, stakes)
