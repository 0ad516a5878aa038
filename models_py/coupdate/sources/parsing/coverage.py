"""Says when a repository's source is in a language that is not parsed."""

from collections import Counter

from coupdate.progress import note
from coupdate.sources.parsing import syntax
from coupdate.sources.parsing.languages import LANGUAGES
from coupdate.sources.roles import shipped_roles
from coupdate.warehouse.database import Connection

_AT_HEAD = """
    select trees.path, blobs.language, blobs.state, blobs.size
    from raw.trees join raw.blob_paths using (path, blob_id) join raw.blobs using (blob_key)
    where trees.commit_id in (select commit_id from raw.snapshots where purpose = 'head')
        and blobs.state in ('parsed', 'text') and not blobs.is_generated
"""
_MOST_NAMED = 3


def lacks_grammar(name: str) -> bool:
    return LANGUAGES[name].kind == "code" and not syntax.can_parse(LANGUAGES[name])


def note_unparsed(con: Connection) -> None:
    """Source is counted in bytes, without tests and without what is vendored or generated."""
    roles, unparsed, total = shipped_roles(), Counter[str](), 0
    for path, name, state, size in con.execute(_AT_HEAD).fetchall():
        if (state == "parsed" or lacks_grammar(name)) and roles.of(path) in ("source", "header"):
            total += size
            unparsed.update({} if state == "parsed" else {name: size})
    for name in unparsed:
        if extra := LANGUAGES[name].extra:
            note(f"{name.title()} files were read as plain text. To parse them, install coupdate[{extra}].")
    if unparsed.total() > total / 2:
        names = ", ".join(name for name, _ in unparsed.most_common(_MOST_NAMED))
        note(
            f"{unparsed.total() / total:.0%} of the source is in a language that coupdate cannot parse ({names}). "
            "There, suggestions rest on history and words, and `check` cannot tell that a use of a name is broken."
        )
