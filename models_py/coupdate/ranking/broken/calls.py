"""Calls that no longer fit a routine, because the change has altered its parameters."""

import re
from collections.abc import Iterator
from dataclasses import replace

from coupdate.ranking.answering.results import Level
from coupdate.ranking.broken.edits import whole
from coupdate.ranking.broken.findings import Cause, Finding
from coupdate.ranking.broken.fitting import Call, Objection, Signature
from coupdate.ranking.broken.links import Links, Target
from coupdate.ranking.broken.mentions import Mention
from coupdate.ranking.broken.namesakes import promises, survey
from coupdate.ranking.broken.parameter_edits import ListEdit
from coupdate.ranking.broken.scopes import overrides
from coupdate.ranking.broken.signatures import call_at, signature_of
from coupdate.sources.parsing import shapes
from coupdate.sources.parsing.outline import definition_of

_IS_GIVEN = r"(?:if \(|!|typeof ){name}(?![.(\[])|{name} *(?:&&|\|\||\?|[!=]==? *(?:undefined|null))"


def unfit_calls(links: Links, edited: list[ListEdit]) -> Iterator[Finding]:
    tree, altered = links.tree, []
    for edit, name, old_line, line, changed_line in edited:
        before = tree.source(edit.old_path or "", old=True).on_line(name, old_line)
        source = tree.source(edit.path or "")
        after = source.on_line(name, line) if line else _overloads(source.mentions(name), before)
        before, after = ([one for one in some if one.defines] for some in (before, after))
        for old, new in zip(before[:1], _in_same_type(after, before)[:1], strict=False):
            was, now = (signature_of(one) if new.is_like(old) else None for one in (old, new))
            if was and now and _may_refuse(was, now, old.rules.names_arguments) and _wrappers(old) == _wrappers(new):
                altered.append(_Alteration(links, old, new, was, now, changed_line))
    tree.search(one.called.name for one in altered)
    for one in altered:
        yield from one.findings()


def _overloads(mentions: list[Mention], removed: list[Mention]) -> list[Mention]:
    """Where an overload is removed, its calls must fit one of the others."""
    if not (removed and removed[0].rules.has_overloads) or removed[0].is_override:
        return []
    return [one for one in mentions if one.kind == "routine" and one.defines and one.has_owner_of(removed[0])]


def _in_same_type(after: list[Mention], before: list[Mention]) -> list[Mention]:
    """A diff may pair a method with that of a new type above it. If its own type is renamed, the pair is right."""
    if not (after and before and before[0].owner) or after[0].has_owner_of(before[0]):
        return after
    old, source = before[0], after[0].source
    if not any(one.defines for one in source.mentions(before[0].owner.name or "_")):
        return after
    return [one for one in source.mentions(old.name) if one.defines and one.has_owner_of(old)]


def _may_refuse(was: Signature, now: Signature, names_arguments: bool) -> bool:
    """Only where arguments can be named does a parameter's name matter."""
    if not names_arguments:
        was, now = (one._replace(parameters=tuple(p._replace(name="") for p in one.parameters)) for one in (was, now))
    size = len(was.parameters)
    is_extended = now._replace(parameters=now.parameters[:size]) == was
    return not is_extended or any(one.is_required for one in now.parameters[size:])


def _wrappers(definition: Mention) -> list[str]:
    """A new decorator may supply the new parameter."""
    return shapes.decorators(definition.node.parent) if definition.node and definition.node.parent else []


def _calls_base(mention: Mention) -> bool:
    """Without types, `super` means the base's routine of the same name as the one that it is in."""
    if not (mention.rules.is_untyped and mention.name == "super" and mention.rules.bare_members == "all"):
        return True
    return shapes.text_of(mention.scope and mention.scope.child_by_field_name("name")) in mention.rules.constructors


class _Alteration:
    def __init__(self, links: Links, old: Mention, new: Mention, was: Signature, now: Signature, line: int) -> None:
        self.links, self.new, self.was, self.now = links, new, was, now
        self.cause = Cause(new.path, line)
        self.called = old  # the definition whose name a call spells, which for a constructor is its class
        self.is_constructor = bool(old.owner and old.name in (*old.rules.constructors, old.owner.name))
        if self.is_constructor and old.owner:
            named = old.source.mentions(old.owner.name)
            if old.nodes.types_are_open and not any(one.defines for one in named):
                named = links.tree.mentions(old.owner.name)
            types = [one for one in named if one.defines and one.kind == "type"]
            self.called = types[0] if types else old
        self.is_constructor = self.is_constructor or old.kind == "type"

    def findings(self) -> Iterator[Finding]:
        rules = self.new.rules
        home = self.new.path if self.called.path == self.links.tree.old_path(self.new.path) else self.called.path
        mentions, target = survey(self.links, self.called, home)
        own = [one for one in target.rivals if self._is_own(one)]
        target = replace(target, rivals=[one for one in target.rivals if one not in own], is_renamed=True)
        variants = [one for one in own if one.kind == "routine" and one is not self.new]
        if self.is_constructor and rules.has_overloads and self.new.name in rules.constructors:
            sources = {one.source: None for one in mentions if one.node and one.node.type == "type_identifier"}
            made = (one for source in sources for one in source.mentions(self.new.name) if one.defines)
            variants += [one for one in made if one.has_owner_of(self.new) and one is not self.new]
        if rules.lacks_classes:
            yield from self._outdated([one for one in variants if one.role != self.new.role])
        if rules.lacks_classes or rules.is_untyped:  # these have no true overloads
            variants = [one for one in variants if one.role == self.new.role == "definition"]
        owner = self.new.owner
        if owner and not variants and not rules.is_untyped and not self.is_constructor:
            yield from self._outdated([one for one in target.rivals if overrides(one, owner.name)])
        if not (rules.has_overloads or self.is_constructor) and self.now.objection(Call(len(self.was.parameters))):
            yield from self._outdated(promises(self.called, target.rivals))
        others = [signature_of(one) for one in variants]
        inherited = self._super_calls(mentions, target) if self.is_constructor else []
        for use in mentions + inherited:
            call = call_at(use, is_made=self.is_constructor and use not in inherited) if use.role == "use" else None
            objection = call and self._objection(use, call, others)
            if objection and (level := "broken" if use in inherited else self.links.level(use, target)):
                if objection.fault == "few" and use.rules.may_omit_arguments and self._expects_gaps():
                    continue
                is_lenient = {"few": use.rules.may_omit_arguments, "many": use.rules.may_add_arguments}
                yield self._finding(use, "likely" if is_lenient.get(objection.fault) else level, objection.text)

    def _expects_gaps(self) -> bool:
        """Whether the routine asks of each parameter that it has gained at the end if it was given."""
        gained = [whole(one.name) for one in self.now.parameters[len(self.was.parameters) :] if one.name]
        body = shapes.text_of(self.new.node and definition_of(self.new.node, self.new.nodes))
        return bool(gained) and all(re.search(_IS_GIVEN.format(name=name), body) for name in gained)

    def _super_calls(self, mentions: list[Mention], target: Target) -> list[Mention]:
        """Where a class that has this one as its first base calls its constructor."""
        name, found = self.called.name, []
        for base in mentions:
            heir = base.owner
            is_first = heir and not base.scope and base.bases[:1] == [name]
            if heir and is_first and base.role == "use" and self.links.level(base, target) == "broken":
                calls = base.source.mentions(base.rules.super_call)
                found += [
                    one
                    for one in calls
                    if one.owner == heir and one.qualifier in (None, "", "parent", "super") and _calls_base(one)
                ]
        return found

    def _is_own(self, one: Mention) -> bool:
        """The routine itself, its overloads and its prototypes."""
        new = self.new
        if self.is_constructor:
            return one.path in (new.path, self.called.path) or new.rules.has_prototypes
        is_prototype = new.rules.has_prototypes and one.role != new.role
        return one.is_member == new.is_member and one.has_owner_of(new) and (one.path == new.path or is_prototype)

    def _outdated(self, copies: list[Mention]) -> Iterator[Finding]:
        """The prototypes or overriding methods that still have the old number of parameters."""
        for one in copies:
            signature = signature_of(one)
            if signature and len(signature.parameters) == len(self.was.parameters) != len(self.now.parameters):
                yield self._finding(one, "broken", "still has the old parameters")

    def _objection(self, use: Mention, call: Call, others: list[Signature | None]) -> Objection | None:
        owner = self.new.owner
        if (
            self.now.has_receiver
            and not self.is_constructor
            and (use.joint == "::" or (owner and use.qualifier == owner.name))
        ):
            call = call._replace(positional=call.positional - 1)
        if self.was.objection(call) or any(not one or not one.objection(call) for one in others):
            return None
        return self.now.objection(call)

    def _finding(self, at: Mention, level: Level, objection: str) -> Finding:
        name = self.called.name
        reason = f"{objection}: this change alters the parameters of `{name}` in {self.new.path}"
        return Finding(at.path, at.line, level, "changed_signature", name, reason, self.cause)
