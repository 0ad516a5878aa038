"""The settings of several repositories: those beside the warehouse, and what each repository leaves out of itself."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from coupdate.settings import Settings, load_settings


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
    check = replace(joint.check, silence=(*silence, *joint.check.silence))
    background = joint.background if own.background.enabled else own.background
    return replace(joint, history=history, check=check, background=background)


def under(prefix: str, pattern: str) -> str:
    """A pattern of `.gitignore`'s kind that means in a folder what this one means at the root."""
    if pattern.startswith("!"):
        return f"!{under(prefix, pattern[1:])}"
    if not pattern.strip() or pattern.startswith("#"):
        return pattern
    folder = "".join(f"\\{letter}" if letter in "\\*?[" else letter for letter in prefix)
    is_anchored = "/" in pattern.rstrip().removesuffix("/")
    return f"/{folder}{pattern.removeprefix('/')}" if is_anchored else f"/{folder}**/{pattern}"
