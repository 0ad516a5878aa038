"""The settings of several repositories: those beside the warehouse, and what each repository says of its own files."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from coupdate.settings import Settings, load_settings
from coupdate.settings.check import CheckSettings, Dismissal
from coupdate.settings.groups import listed
from coupdate.settings.names import own_path, stored_path


def load_joint_settings(home: Path, roots: Mapping[str, Path]) -> Settings:
    """`roots` are the repositories by the prefix of their paths. The only repository has none, and is the `home`."""
    settings = load_settings(home)
    for prefix, root in roots.items():
        if prefix:
            settings = _with_own(settings, load_settings(root), prefix)
    return settings


def _with_own(joint: Settings, own: Settings, prefix: str) -> Settings:
    history = replace(
        joint.history,
        exclude=(*(under(prefix, pattern) for pattern in own.history.exclude), *joint.history.exclude),
        exclude_authors=(*own.history.exclude_authors, *joint.history.exclude_authors),
        exclude_messages=(*own.history.exclude_messages, *joint.history.exclude_messages),
        exclude_updates=(*own.history.exclude_updates, *joint.history.exclude_updates),
    )
    silence = [(under(prefix, one), under(prefix, other)) for one, other in own.check.silence]
    dismissed = (*moved_dismissals(own.check, partial(stored_path, prefix)), *joint.check.dismissed)
    check = replace(joint.check, silence=(*silence, *joint.check.silence), dismissed=dismissed)
    background = joint.background if own.background.enabled else own.background
    components = {
        prefix + name: tuple(under(prefix, pattern) for pattern in patterns)
        for name, patterns in listed(own.components).items()
    }
    ours, theirs = listed(joint.teams), listed(own.teams)
    teams = {name: (*ours.get(name, ()), *theirs.get(name, ())) for name in ours | theirs}
    return replace(
        joint,
        history=history,
        check=check,
        background=background,
        components={**joint.components, **components},
        teams={**teams},
    )


def seen_from(prefix: str, check: CheckSettings) -> CheckSettings:
    """The joint settings with one repository's own paths."""

    def own(pattern: str) -> str:
        return re.sub(f"^/?({re.escape(prefix)}|{re.escape(_escaped(prefix))})(?=.)", "/", pattern)

    silence = tuple((own(one), own(other)) for one, other in check.silence)
    return replace(check, silence=silence, dismissed=moved_dismissals(check, partial(own_path, prefix)))


def moved_dismissals(check: CheckSettings, new_path: Callable[[str], str]) -> tuple[Dismissal, ...]:
    return tuple(replace(one, path=new_path(one.path), when=new_path(one.when)) for one in check.dismissed)


def _escaped(folder: str) -> str:
    return re.sub(r"[\\*?\[]", r"\\\g<0>", folder)


def under(prefix: str, pattern: str) -> str:
    """A pattern of `.gitignore`'s kind that means in a folder what this one means at the root."""
    if pattern.startswith("!"):
        return f"!{under(prefix, pattern[1:])}"
    if not pattern.strip() or pattern.startswith("#"):
        return pattern
    folder = _escaped(prefix)
    is_anchored = "/" in pattern.rstrip().removesuffix("/")
    return f"/{folder}{pattern.removeprefix('/')}" if is_anchored else f"/{folder}**/{pattern}"
