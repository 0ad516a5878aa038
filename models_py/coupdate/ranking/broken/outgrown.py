"""A routine whose parameters no longer fit a call that the change has edited. The routine is what was forgotten."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from coupdate.ranking.broken import excuses, homes
from coupdate.ranking.broken.edits import Block, FileEdit
from coupdate.ranking.broken.findings import Cause, Finding
from coupdate.ranking.broken.fitting import Call
from coupdate.ranking.broken.links import Links, Target
from coupdate.ranking.broken.mentions import Mention
from coupdate.ranking.broken.signatures import call_at, signature_of
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.parsing import shapes

_SURE = 0.9
_CALLED = re.compile(r"\b(\w+)\(")
_LINES_BACK = 12  # from an edited argument to the name of its call
_MOST_CALLS = 20
_MOST_FILES = 60


def outgrown_routines(links: Links, names: Sequence[Sequence[Mention]]) -> Iterator[Finding]:
    tree = links.tree
    edited = (call for edit in tree.edits for block in edit.blocks for call in _edited_calls(tree, edit, block))
    calls = [*islice(edited, _MOST_CALLS), *islice(_with_new_label(names), _MOST_CALLS)]
    tree.search(use.name for use, _ in calls)
    for use, earlier in calls:
        paths = tree.in_family(tree.hits(use.name), use.family)
        if len(paths) <= _MOST_FILES and not excuses.is_silenced(tree, use):
            yield from _refusing(links, use, earlier, [*homes.definitions(tree, use.name, paths)])


def _edited_calls(tree: Tree, edit: FileEdit, block: Block) -> Iterator[tuple[Mention, Call | None]]:
    """Each with its arguments as they were. Only a block that changes the commas or labels is parsed."""
    old, new = "\n".join(block.old), "\n".join(block.new)
    if not (edit.path and edit.old_path and tree.language(edit.path).is_source) or _marks(old) == _marks(new):
        return
    lines = tree.lines(edit.path)
    above = lines[max(block.new_start - 1 - _LINES_BACK, 0) : block.new_start - 1]
    opening = next((at for at in range(1, len(above) + 1) if _opens("".join(above[-at:]))), 0)
    start = above[-opening] if opening else ""
    for name in sorted({*_CALLED.findall(start + old)} & {*_CALLED.findall(start + new)}):
        was = tree.source(edit.old_path, old=True).between(
            name, block.old_start - opening, block.old_start + len(block.old) - 1
        )
        now = tree.source(edit.path).between(name, block.new_start - opening, block.new_start + len(block.new) - 1)
        earlier = [call for one in was if one.role == "use" and (call := call_at(one))]
        for use in (one for one in now if earlier and one.role == "use" and (one.scope or not one.rules.headers)):
            if (call := call_at(use)) and call not in earlier:
                yield use, earlier[0]
                break


def _marks(text: str) -> tuple[int, int, int]:
    return text.count(","), text.count("()"), len(re.findall(r"\w=\S", text))


def _opens(text: str) -> bool:
    return text.count("(") > text.count(")")


def _with_new_label(names: Sequence[Sequence[Mention]]) -> Iterator[tuple[Mention, None]]:
    """The calls that pass an argument under a name that their file did not have."""
    for label, *_ in names:
        if label.role == "label" and label.rules.names_arguments and label.node:
            listed = next((one for one in shapes.ancestors(label.node) if "argument_list" in one.type), None)
            called = listed.prev_named_sibling if listed else None
            if called and (name := re.search(r"\w+$", shapes.text_of(called))):
                line = label.source.parts.file_line(label.offset + called.end_point[0] + 1)
                yield from ((use, None) for use in label.source.on_line(name[0], line)[:1])


def _refusing(links: Links, use: Mention, earlier: Call | None, defined: Sequence[Mention]) -> Iterator[Finding]:
    """Every routine of that name must refuse the call. If the call is new, the use must surely mean one of them."""
    made = [one for one in defined if one.kind == "type"]
    if len(made) == 1:
        named = (one for name in (*use.rules.constructors, use.name) for one in made[0].source.mentions(name))
        defined = [one for one in named if one.kind == "routine" and one.defines and _is_in(one, use.name)]
    signatures = [signature_of(one) for one in defined]
    call = call_at(use, is_made=bool(made))
    if not (call and defined and all(one and one.objection(call) for one in signatures)):
        return
    for routine, signature in zip(defined, signatures, strict=True):
        assert signature
        objection, target = signature.objection(call), made[0] if made else routine
        assert objection
        is_lenient = {"few": use.rules.may_omit_arguments, "many": use.rules.may_add_arguments}.get(objection.fault)
        level = links.level(use, Target(target, target.path, [], is_renamed=bool(earlier)))
        if earlier:
            is_meant = bool(level) and not signature.objection(earlier)
        else:
            is_meant = level == "broken" and objection.fault == "name"
        if is_meant and not is_lenient:
            reason = f"does not fit the call at {use.path}:{use.line}, which now {objection.text}"
            cause = Cause(use.path, use.line)
            yield Finding(routine.path, routine.line, "likely", "changed_call", use.name, reason, cause, _SURE)


def _is_in(member: Mention, type_name: str) -> bool:
    return bool(member.owner and member.owner.name == type_name)
