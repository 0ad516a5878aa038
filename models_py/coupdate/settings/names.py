"""Paths as a warehouse of several repositories has them, and as one of those repositories writes them."""

AWAY = "../"  # and then the other repository's name


def stored_path(prefix: str, path: str) -> str:
    """The warehouse's path for one as a repository writes it, in which `../NAME/` leads to another."""
    return path.removeprefix(AWAY) if prefix and path.startswith(AWAY) else prefix + path


def own_path(prefix: str, path: str) -> str:
    """The reverse of `stored_path`."""
    return path.removeprefix(prefix) if path.startswith(prefix) else AWAY + path
