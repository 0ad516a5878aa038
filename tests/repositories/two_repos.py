"""A server and its client, whose files change together."""

from datetime import timedelta

from repos import Repo

PARTS = ("orders", "users", "stock")


def make(folder, turns=6):
    """In each turn one author changes a part in `api`, and five minutes later in `web`."""
    api, web = Repo(folder / "api"), Repo(folder / "web")
    web.clock += timedelta(minutes=5)
    api.commit({"README.md": "The server\n", **{f"src/{part}.py": f"def list_{part}():\n    pass\n" for part in PARTS}})
    web.commit(
        {"README.md": "The client\n", **{f"app/{part}.js": f"fetch('/list_{part}')\n" for part in PARTS}}, author="b"
    )
    for turn in range(turns):
        both(api, web, PARTS[turn % 3])
    return api, web


def both(api, web, part):
    api.touch(f"src/{part}.py", message=f"Serve more of {part}")
    web.touch(f"app/{part}.js", message=f"Show more of {part}")
