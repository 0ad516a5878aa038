"""Reduces English text to its outline, so that "X fails when X" is one pattern in every project."""

_ROLES = {
    "NOT": "not no never cannot can't cant doesn't doesnt don't dont didn't isn't isnt aren't won't wont wasn't "
    "couldn't unable nothing without",
    "FAIL": "fail fails failed failing failure failures crash crashes crashed crashing broken breaks broke break "
    "hang hangs freeze freezes leak leaks leaking segfault panic panics deadlock corrupt corrupted corruption "
    "regression throws thrown exception npe error errors stuck bug glitch race overflow",
    "WRONG": "wrong wrongly incorrect incorrectly invalid unexpected unexpectedly inconsistent bad strange weird "
    "spurious bogus twice ignored ignores lost loses disappears disappear missing erroneous improperly garbled "
    "truncated",
    "RIGHT": "correctly properly correct expected",
    "ADD": "add implement support allow provide expose enable introduce create make extend offer include adding",
    "TIDY": "remove update upgrade refactor rename move deprecate cleanup clean simplify improve optimize reduce "
    "replace migrate document investigate bump drop consolidate use split",
    "WISH": "nice useful helpful great handy convenient better easier cool wish ability feature proposal propose "
    "suggestion suggest request enhancement option idea rfc",
    "WOULD": "would could should might",
    "ASK": "how why what where which anyone anybody question help wondering",
}
_KEPT = (
    "the a an to of in on for with when if is are be was it i we you this that there but and or after only still "
    "does do has have can will as from by at instead so like need needs : ? ( [ `"
)
_ENDINGS = ("exception", "error", "ing", "ed", "ly", "tion", "able", "ss", "s")
_KNOWN = {word: word for word in _KEPT.split()} | {
    word: role for role, words in _ROLES.items() for word in words.split()
}


def role_of(word: str) -> str:
    if word in _KNOWN:
        return _KNOWN[word]
    if word[0].isdigit():
        return "NUMBER"
    if word.endswith(_ENDINGS):
        return next(f"-{ending}" for ending in _ENDINGS if word.endswith(ending))
    return "WORD"
