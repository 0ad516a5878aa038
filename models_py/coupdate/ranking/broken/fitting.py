"""Whether the arguments of a call fit the parameters of a routine."""

from typing import Literal, NamedTuple


class Parameter(NamedTuple):
    name: str
    is_required: bool = True
    by_position: bool = True


class Call(NamedTuple):
    positional: int
    named: frozenset[str] = frozenset()
    trailing: int = 0  # blocks after the brackets, which go to the last parameters that are left


class Objection(NamedTuple):
    fault: Literal["few", "many", "name"]
    text: str  # the start of a sentence


class Signature(NamedTuple):
    parameters: tuple[Parameter, ...]
    takes_more: bool = False
    takes_any_name: bool = False
    has_receiver: bool = False  # `self` comes first, and is not among `parameters`
    labels_collapse: bool = False  # named arguments arrive as one more by position

    def objection(self, call: Call) -> Objection | None:
        if self.labels_collapse and call.named:
            call = Call(call.positional + 1)
        places = [one for one in self.parameters if one.by_position]
        if call.positional > len(places) and not self.takes_more:
            return Objection("many", f"passes {_count(call.positional)} where at most {len(places)} fit")
        filled = places[: call.positional]
        if not self.takes_any_name and (unknown := call.named - {one.name for one in self.parameters}):
            return Objection("name", f"passes `{min(unknown)}`, which is not a parameter")
        if twice := call.named & {one.name for one in filled}:
            return Objection("name", f"passes `{min(twice)}` twice")
        rest = [*places[call.positional :], *(one for one in self.parameters if not one.by_position)]
        rest = [one for one in rest if one.name not in call.named]
        if call.trailing > len(rest) and not self.takes_more:
            return Objection("many", "passes a block for which there is no parameter")
        missing = [one for one in rest if one.is_required]
        if not (missing := missing[: max(0, len(missing) - call.trailing)]):
            return None
        if call.named or call.trailing or not all(one.by_position for one in missing):
            return Objection("few", f"does not pass `{missing[0].name}`")
        needed = call.positional + len(missing)
        return Objection(
            "few", f"passes {_count(call.positional)} where {needed} {'is' if needed == 1 else 'are'} needed"
        )


def _count(number: int) -> str:
    return f"{number or 'no'} argument{'s' * (number != 1)}"
