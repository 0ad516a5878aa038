"""Takes what a branch has already committed out of the answer to a question that does not come from git."""

from dataclasses import replace

from coupdate.ranking.answering.results import Answer, Place

_MOST_NAMED = 3


def without_done(answer: Answer, done: frozenset[str], top: int) -> Answer:
    """Such a file is no suggestion. Its lines stay where the question itself points to them, though not as warnings."""
    left_out = [one.path for one in answer.suggestions[:top] if one.path in done]
    named = ", ".join(left_out[:_MOST_NAMED]) + f" and {len(left_out) - _MOST_NAMED} more" * (
        len(left_out) > _MOST_NAMED
    )
    places = [
        replace(one, warn=False, level=None) if one.path in done else one
        for one in answer.places
        if one.path not in done or _has_clue(one)
    ]
    return replace(
        answer,
        suggestions=[one for one in answer.suggestions if one.path not in done][:top],
        places=places[:top],
        notes=[*answer.notes, *[f"This branch has already changed {named}."] * bool(left_out)],
    )


def _has_clue(place: Place) -> bool:
    return any(one.line for one in place.evidence)
