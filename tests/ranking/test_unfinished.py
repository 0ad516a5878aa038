"""What the added lines of a change still need: a definition, an import, a parameter or a use."""

import pytest
from test_broken import check, edit

from repos import Repo

FAR = "\n" * 30
PROJECT = {
    "src/shop/__init__.py": "",
    "src/shop/prices.py": f"import math\nimport os{FAR}def net_price(cents):\n    return math.floor(cents), os.sep\n",
    "src/shop/cart.py": f"""import json
import os

from . import prices
{FAR}
class Cart:
    def total(self, cents):
        return prices.net_price(cents), json, os
""",
    "go.mod": "module example.org/shop\n",
    "srv/log.go": 'package srv\n\nimport "strings"\n\nfunc tidyLine(s string) string { return strings.TrimSpace(s) }\n',
    "srv/run.go": f'package srv\n\nimport (\n\t"fmt"\n\t"time"\n){FAR}func Run() {{\n\tfmt.Println(time.Now())\n}}\n',
    "j/shop/Till.java": f"package shop;\n\nimport java.util.List;{FAR}class Till {{\n"
    "  List open() {\n    return null;\n  }\n}\n",
    "j/shop/Bag.java": "package shop;\n\nimport java.util.Map;\n\nclass Bag {\n  Map items;\n}\n",
    "k/shop/Old.kt": "package old\n\nimport java.io.IOException\n\nval errors = IOException()\n",
    "k/shop/Sale.kt": "package sale\n\nfun all(): Map<Int, Int> = mapOf()\n",
    "k/shop/Sum.kt": "package sum\n\nimport a.b\n\nfun total(): Int = b\n",
    "Cargo.toml": '[package]\nname = "shop"\n[dependencies]\nfast-alloc = "1"\n',
    "rs/lib.rs": "use std::sync::Arc;\n\npub fn shared() -> Arc<u8> {\n    Arc::new(1)\n}\n",
    "rs/io.rs": f"use std::io;{FAR}pub fn pump() -> io::Result<()> {{\n    Ok(())\n}}\n",
    "web/a.js": "const path = require('path')\nmodule.exports = path\n",
    "web/b.js": f"const fs = require('fs'){FAR}function load() {{\n  return fs\n}}\nmodule.exports = load\n",
    "c/app.h": f"#define CLIENT_IS_OPEN 1\n#define CLIENT_IS_BUSY 2{FAR}int listLength(int list);\n",
    "c/list.c": '#include "app.h"\nint listLength(int list) {\n    return list;\n}\n'
    "int listFirst(int list) {\n    return 0;\n}\n",
    "c/main.c": '#include "app.h"\nint main(void) {\n    return listLength(CLIENT_IS_OPEN | CLIENT_IS_BUSY);\n}\n',
}
CART, GO, TILL, RUST = "src/shop/cart.py", "srv/run.go", "j/shop/Till.java", "rs/io.rs"

# An edit, and then the kind and place of its warning.
LACKING = {
    "python import": (CART, "json, os", "json, os, math.pi", f"missing_import {CART}:1"),
    "python short name": (CART, "json, os", "json, os, re.I", f"missing_definition {CART}:38"),
    "python renamed use": (CART, "net_price", "nett_price", "undefined_name src/shop/prices.py:32"),
    "python name": (CART, "json, os", "json, os, tax", f"missing_definition {CART}:38"),
    "python method": (CART, "json, os", "json, os, self.add_tax()", f"missing_definition {CART}:38"),
    "python module": (CART, "json, os", "json, os, prices.gross_price(1)", "missing_definition src/shop/prices.py:32"),
    "python argument": (CART, "net_price(cents)", "net_price(cents, 2)", "changed_call src/shop/prices.py:32"),
    "python label": (CART, "json, os", "prices.net_price(1, rounded=os)", "changed_call src/shop/prices.py:32"),
    "python unused import": (CART, "import os\n", "import os\nimport re, sys\n", f"unused_addition {CART}:3"),
    "python unused routine": (CART, "class Cart", "def _add_tax(): ...\nclass Cart", f"unused_addition {CART}:36"),
    "go import": (GO, "time.Now()", "time.Now(), strings.Title", f"missing_import {GO}:4"),
    "go name": (GO, "time.Now()", "time.Now(), uptime", f"missing_definition {GO}:37"),
    "go unused routine": (GO, "func Run", "func stopAll() {}\nfunc Run", f"unused_addition {GO}:36"),
    "java import": (TILL, "return null", "return (Map) null", f"missing_import {TILL}:3"),
    "java field": (TILL, "return null", "return drawer", f"missing_definition {TILL}:35"),
    "java unused field": (TILL, "  List open", "  private int cash;\n  List open", f"unused_addition {TILL}:34"),
    "kotlin import": ("k/shop/Sum.kt", "(): Int", "(e: IOException): Int", "missing_import k/shop/Sum.kt:3"),
    "rust import": (RUST, "Ok(())", "Arc::new(0);\n    Ok(())", f"missing_import {RUST}:1"),
    "rust unused type": (RUST, "use std::io;", "use std::io;\nuse std::sync::Arc;", f"unused_addition {RUST}:2"),
    "javascript import": ("web/b.js", "return fs", "return fs || path.sep", "missing_import web/b.js:1"),
    "c constant": ("c/main.c", "IS_BUSY", "IS_BUSY | CLIENT_IS_OPENING", "missing_definition c/app.h:1"),
    "c prototype": ("c/main.c", "return ", "return listFirst(0) + ", "missing_prototype c/app.h:32"),
}
FINISHED = {
    "a library's member": (CART, "json, os", "json.load_everything, os"),
    "a built-in": (CART, "json, os", "json, os, sorted, __file__"),
    "a local name": (CART, "        return", "        tax = 1\n        return tax,"),
    "a directive": (CART, "import json", "from __future__ import annotations\nimport json"),
    "an import for its effect": (CART, "import os\n", "import os\nimport readline  # noqa: F401\n"),
    "an import for a string": (CART, "import os\n", "import os\nimport sys\nkind: 'sys.flags'\n"),
    "a package's export": ("src/shop/__init__.py", "", "from .cart import Cart\n"),
    "a public routine": (CART, "class Cart", "def add_tax(): ...\nclass Cart"),
    "a private override": (
        CART,
        "class Cart",
        "class Wide(json.JSONEncoder):\n    def _wrap_rows(self): ...\nclass Cart",
    ),
    "an inner attribute": (RUST, "use std::io;", "#![no_main]\nuse std::io;"),
    "a crate with a hyphen": (RUST, "Ok(())", "fast_alloc::start()"),
    "a decorated routine": (CART, "class Cart", "@json.hook\ndef _add_tax(): ...\nclass Cart"),
    "a name of the same package": (GO, "time.Now()", 'time.Now(), tidyLine(""), len("")'),
    "a type of the same package": (TILL, "return null", "new Bag(); throw new IllegalStateException()"),
    "a type that only Java imports": ("k/shop/Sum.kt", "(): Int", "(e: Map<Int, Int>): Int"),
    "a macro's argument": ("c/main.c", "int main", "FLAG(CLIENT_IS_NEW);\nint main"),
    "a trait": (RUST, "use std::io;", "use std::io;\nuse std::io::Write;"),
    "a global of the browser": ("web/b.js", "return fs", "return fs || new ResizeObserver(queueMicrotask, navigator)"),
    "a tag of HTML": ("web/b.js", "return fs", "return fs || <path />"),
    "a name of C's library": ("c/main.c", "return ", "return posix_fadvise(O_CLOEXEC) + "),
}
PY, JAVA, TS = "src/shop/new.py", "j/shop/New.java", "web/new.ts"
# New files that lack nothing.
COMPLETE = {
    "a capture": (PY, "match 1:\n    case 0 | other: print(other)\n    case Any: print(Any)"),
    "captures in a list": (PY, "match 1:\n    case [first, *Rest] as All: print(first, Rest, All)"),
    "captures in a map": (PY, "match 1:\n    case {'a': cost, **rest}: print(cost, rest)"),
    "a capture of a field": (PY, "match 1:\n    case complex(real=part): print(part)"),
    "a type alias": (PY, "type Cents = int\ntype Pair[Item, *More] = tuple[Item, Cents, *More]\nboth: Pair"),
    "a routine's type parameters": (PY, "def pick[Item: int, **Args](x: Item, *a: Args.args): ..."),
    "a type parameter's default": (PY, "def pick[Item = int](x: Item): ..."),
    "a class's type parameter": (PY, "class Box[Item]:\n    def get(self) -> Item: ..."),
    "the targets of with": (PY, "with open('') as (one, two), open('') as [six, *ten]: print(one, two, six, ten)"),
    "a member that a loop sets": (PY, "class Bag:\n    def add(self):\n        for self.last_one in (): self.last_one"),
    "a member that is made": (PY, "class Bag:\n    def add(self, kw): self.__dict__.update(kw); self.last_one"),
    "a member of a mixin's host": (PY, "class TaxMixin:\n    def add(self): self.get_rate()"),
    "a global that is made": (PY, "globals().update({})\nprint(tax_rate)"),
    "a name of Python 2": (PY, "import sys\nif sys.version_info < (3,): print(unicode)"),
    "a name of another platform": (PY, "print(WindowsError, get_ipython())"),
    "noqa": (PY, "print(tax_rate)  # noqa: F821"),
    "noqa for the file": (PY, "# ruff: noqa: F821\nprint(tax_rate)"),
    "type: ignore": (PY, "print(tax_rate, math)  # type: ignore[name-defined]"),
    "an excused call": (PY, "from .prices import net_price\nnet_price(1, rounded=2)  # type: ignore"),
    "a receiver's type parameter": ("srv/new.go", "package srv\ntype Box[T any] []T\nfunc (b Box[Elem]) Put(Elem) {}"),
    "var": (JAVA, "class New { boolean on() { var one = 1; return one > hashCode(); } }"),
    "an enum's constant": (JAVA, "class New { void on(Thread.State s) { switch (s) { case RUNNABLE: } } }"),
    "a full name": (JAVA, "class New { io.shop.Till till = io.shop.Till.open(); }"),
    "lombok": (JAVA, "import lombok.extern.java.Log;\n@Log class New { void on() { log.info(1); } }"),
    "inferred and mapped types": (TS, "export type Of<T> = T extends (infer oneItem)[] ? { [aKey in oneItem]: 1 } : 0"),
    "a namespace": (TS, "namespace taxRates { export const low = 1 }\nexport const low = taxRates.low"),
    "a global that is probed": (TS, "export const id = typeof buildId === 'string' ? buildId : ''"),
    "a global that is listed": (TS, "/* global buildId */\nexport const id = buildId"),
    "an expected error": (TS, "// @ts-expect-error\nexport const id = buildId"),
    "lifetimes and labels": (
        "rs/new.rs",
        "pub fn on<'the_run>(_: &'the_run u8) { 'each_day: loop { break 'each_day } }",
    ),
    "type arguments before a method": (JAVA, "class New { Object none = java.util.Collections.<Till>emptyList(); }"),
    "an attribute above a doc comment": ("rs/new.rs", "#[bench]\n/// Times it.\nfn time_pump() {}"),
    "a trait's own method": ("rs/new.rs", "pub trait Pump {\n    fn pump_all(&self) {}\n}"),
    "a module under another name": ("rs/new.rs", "use std::fmt::{self as text};\npub type Done = text::Result;"),
}
INCOMPLETE = (
    "match 1:\n    case Tax(): ...",
    "match 1:\n    case Tax.LOW: ...",
    "type Taxes = list[Tax]",
    "def pick[Item: Tax](x: Item): ...",
    "print(1)  # noqa\nprint(Tax)",
)


@pytest.fixture(scope="module")
def committed(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("unfinished"))
    repo.commit(PROJECT)
    return repo


@pytest.fixture
def project(committed):
    yield committed
    committed.git("reset", "-q", "--hard")
    committed.git("clean", "-qfd")


def warned(answer):
    return [f"{one.evidence[0].kind} {one.path}:{one.line}" for one in answer.places]


@pytest.mark.parametrize("name", LACKING)
def test_what_an_added_line_lacks_is_a_warning_where_it_belongs(project, name):
    *change, wanted = LACKING[name]
    edit(project, *change)
    answer = check(project)
    assert warned(answer) == [wanted]
    assert answer.places[0].level == ("broken" if "renamed" in name else "likely")
    assert [one.path for one in answer.places[0].evidence if one.kind == "cause"] == [change[0]]


@pytest.mark.parametrize("name", FINISHED)
def test_a_name_that_needs_nothing_more_is_no_warning(project, name):
    edit(project, *FINISHED[name])
    assert warned(check(project)) == []


@pytest.mark.parametrize("name", COMPLETE)
def test_a_name_that_is_bound_or_excused_is_no_warning(project, name):
    path, text = COMPLETE[name]
    project.write({path: f"{text}\n"})
    assert warned(check(project)) == []


@pytest.mark.parametrize("text", INCOMPLETE)
def test_a_name_beside_a_binding_still_needs_a_definition(project, text):
    project.write({PY: f"{text}\n"})
    assert [one.reasons for one in check(project).places] == [["uses `Tax`, which nothing defines or imports"]]


def test_the_warning_ends_with_the_missing_edit(project):
    edit(project, *LACKING["python module"][:3])
    (file,) = check(project).suggestions
    assert (file.path, file.reasons) == (
        "src/shop/prices.py",
        [f"has no `gross_price`, which this change uses at {CART}:38 and nothing defines"],
    )
    edit(project, "src/shop/prices.py", "def net_price", "def gross_price(cents): ...\ndef net_price")
    assert warned(check(project)) == []


def test_a_module_is_named_although_none_of_its_lines_is_related(project):
    edit(project, CART, "json, os", "json, os, prices.add_tax(1)")
    answer = check(project)
    assert (warned(answer), [one.path for one in answer.suggestions]) == (
        [f"missing_definition {CART}:38"],
        ["src/shop/prices.py"],
    )
