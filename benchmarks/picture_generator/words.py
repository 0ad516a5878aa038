"""Plausible labels. Only their shapes matter: no text is read in generated pictures."""

from random import Random

_NOUNS = """account order item user session cart payment invoice report view model node tree factory
    handler service client server message event queue task job store cache file parser token
    player game board route ticket book library course id name date price status list manager
    controller repository connection address image config key value index listener gateway"""
_VERBS = """get set add remove create update delete find load save send check is open close run build
    read write notify validate select show start"""
NOUNS = _NOUNS.split()
VERBS = _VERBS.split()
TYPES = ("int", "String", "void", "boolean", "float", "List", "Date", "Object", "long")
SQL_TYPES = ("int", "INT", "varchar", "VARCHAR(255)", "text", "timestamp", "bigint", "DATE")


def name(rng: Random) -> str:
    return "".join(word.title() for word in rng.sample(NOUNS, rng.choice((1, 1, 2, 2, 3))))


def phrase(rng: Random, most: int = 3) -> str:
    return " ".join([rng.choice(VERBS).title(), *rng.sample(NOUNS, rng.randint(1, most))])


def field(rng: Random, typed: bool = True) -> str:
    text = rng.choice(NOUNS) + (rng.choice(NOUNS).title() if rng.random() < 0.4 else "")
    return f"{text} : {rng.choice(TYPES)}" if typed else text


def method(rng: Random, typed: bool = True) -> str:
    arguments = ", ".join(field(rng) for _ in range(rng.choice((0, 0, 0, 1, 1, 2)) * typed))
    text = f"{rng.choice(VERBS)}{rng.choice(NOUNS).title()}({arguments})"
    return f"{text} : {rng.choice(TYPES)}" if typed else text


def count(rng: Random, least: int, most: int) -> int:
    """A number in the range, small ones more often."""
    return least + int((most - least + 1) * rng.random() ** 1.7)
