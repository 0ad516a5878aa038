"""import-linter guards the package's layers, but app/ is a folder of scripts, which it cannot see."""

import ast

from coupdate.bundled import bundled

ALLOWED = {"api", "explore", "bundled", "errors", "progress", "rows", "settings", "short_paths"}


def imported(script):
    for node in ast.walk(ast.parse(script.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_app_only_calls_the_api_and_its_own_queries():
    names = [(script.name, name.split(".")) for script in bundled("app").rglob("*.py") for name in imported(script)]
    ours = {(script, "".join(parts[1:2])) for script, parts in names if parts[0] == "coupdate"}
    assert ("page.py", "api") in ours
    assert not {(script, package) for script, package in ours if package not in ALLOWED}
