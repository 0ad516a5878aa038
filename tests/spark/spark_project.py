"""A small project that gives every model some rows."""

import csv
import random
from datetime import timedelta

from pictures import class_diagram, saved
from repos import START, Repo

PARTS = ("order", "invoice", "customer", "stockLevel", "payment")
STEPS = 12  # a chain of includes and calls, so that a closure cut short would show


TILL = """class Drawer:
    def lock(self): ...


class Till(Drawer):
    def open(self): ...
    def count(self): ...
    def total(self):
        return self.count() + self.open()
"""
DRAWING = "@startuml\nclass Till {\n  +open()\n  +count()\n  +total()\n  +lock()\n}\n@enduml\n"


def python_part(name, other, edits):
    lines = [f"from shop.{other} import load_{other}", "", f"# Keeps the {name} records and their totals"]
    lines += [f"def load_{name}(key):", f"    return load_{other}(key) + HTTPTable.rows", ""]
    return "\n".join(lines + [f"def {name}_{edit}(value):\n    return load_{name}(value) * 2" for edit in edits]) + "\n"


def make_project(folder):
    """The two repositories, and the exports to build them with."""
    repo, chance = Repo(folder / "repo"), random.Random(7)
    edits = {name: [] for name in PARTS}
    issues, views = [], []

    def source(name):
        return {f"shop/{name}.py": python_part(name, PARTS[PARTS.index(name) - 1], edits[name])}

    chain = {
        f"core/step{n}.h": f'#include "step{n + 1}.h"\n/* One step of the records */\n'
        f"int step{n}(Total *total) {{ return step{n + 1}(total) + counter; }}\n"
        for n in range(STEPS)
    }
    odd = {"docs/it's ${HOME} \\ 100%.md": "load_order and load_invoice\n", "docs/Größe.md": "Über load_payment\n"}
    repo.commit(chain | odd | {"shop/__init__.py": "", "shop/old.py": "def retired(): ...\n"}, "Start")
    repo.commit({path: text for name in PARTS for path, text in source(name).items()}, "Add the shop")
    repo.commit({"docs/shop.png": saved(class_diagram(1))} | {"shop/__init__.py": "VERSION = 1\n"}, "Draw the shop")
    repo.commit({"shop/till.py": TILL, "docs/till.puml": DRAWING}, "Add a till")
    repo.commit({"shop/till.py": (renamed := TILL.replace("def total", "def takings"))}, "Rename the total")
    repo.commit({"shop/till.py": f"{renamed}    def close(self): ...\n    def refill(self): ...\n"}, "Close the till")
    for number in range(1, 25):
        names = chance.sample(PARTS, chance.choice((1, 2, 2)))
        verb = chance.choice(("round", "export", "validate", "refund"))
        files = {}
        for name in names:
            edits[name] = [*edits[name][-2:], f"{verb}{number}"]
            files |= source(name)
            files[f"tests/test_{name}.py"] = f"from shop.{name} import *\n\nassert {name}_{verb}{number}(1)\n"
        if number % 6 == 0:
            files |= {path: f"{chain[path]}// take {number}\n" for path in ("core/step0.h", f"core/step{STEPS - 1}.h")}
        kind, title = ("bug", "Crash when we") if number % 2 else ("enhancement", "Let users")
        issues.append((number, f"{title} {verb} the {names[0]}", f"See load_{names[0]}.\nThanks", kind, repo.clock))
        for minute, name in enumerate((names[0], PARTS[number % 5])):
            views.append(("ann", repo.clock + timedelta(minutes=minute), f"shop/{name}.py"))
        views.append(("ann", repo.clock + timedelta(minutes=5), "core/step3.h"))
        repo.commit(files, f"{verb.title()} the {names[0]}\n\nFixes #{number}", author=chance.choice(("ann", "bo")))
        if number == 8:
            repo.rename("tests/test_order.py", "tests/test_orders.py")
        if number == 10:
            repo.commit({"shop/order.py": "broken = 1\n"}, "Try something")
            repo.git("revert", "--no-edit", "HEAD")
            repo.git("switch", "-qc", "topic")
            repo.touch("docs/Größe.md", message="Explain the size")
            repo.git("switch", "-q", "main")
            repo.git("merge", "--no-ff", "-m", "Merge branch 'topic'\n\nCloses #9", "topic")
        if number == 12:
            repo.rename("tests/test_orders.py", "checks/orders_test.py")
            repo.commit({"shop/old.py": None, "shop/__init__.py": "VERSION = 2\n"}, "Bump version to 2.0")
    first = repo.git("log", "--reverse", "--format=%H").split()[1]
    client = Repo(folder / "client")
    for minutes, message, author in ((1, "Start", "dev"), (5, "Call the shop", "dev"), (900, "Follow repo#3", "cy")):
        client.clock += timedelta(minutes=minutes)
        client.touch("client.js", message=message, author=author)
    updates = [("U1", path, START - timedelta(days=9), "Plan it") for path in ("shop/order.py", "shop/payment.py")]
    updates += [(first, "shop/order.py", START + timedelta(days=2), "Add the shop")]  # git has this one too
    exports = {
        "issues": [("id", "title", "body", "type", "created"), *issues],
        "views": [("user", "time", "file"), *views],
        "logs": [("update", "file", "time", "message"), *updates],
        "parse_db": [("file", "caller", "callee"), ("shop/order.py", "load_order", "called_by_reflection")],
    }
    for name, rows in exports.items():
        with (folder / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    return [repo, client], {name: [folder / f"{name}.csv"] for name in exports}
