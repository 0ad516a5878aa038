"""A small project in each language, and edits to them with the lines that each breaks and leaves likely."""

PROJECTS = {
    "CHANGES.rst": "Added ``get_debug_flag`` and src/shop/debug.py.\n",
    "README.md": "See [the guide](docs/guide.md).\nScripts are in lua/.\n",
    "pyproject.toml": '[project.scripts]\nshop = "shop.cli:main"\n',
    "docs/guide.md": "Back to [the start](../README.md).\n",
    "docs/index.rst": ".. toctree::\n   :maxdepth: 2\n\n   api\n   Setup <setup>\n\nSee :ref:`first-steps`.\n",
    "docs/api.rst": ".. autofunction:: shop.helpers.get_debug_flag\n\nRead :doc:`setup` on setup.\n",
    "docs/setup.rst": ".. _first-steps:\n\nSet ``MAX_FORM_PARTS``.\n",
    "src/shop/__init__.py": "from .helpers import stream as stream\n",
    "src/shop/helpers.py": """import typing as t


def get_debug_flag():
    return False


@t.overload
def stream(body: str): ...
@t.overload
def stream(body: bytes): ...
def stream(body):
    return get_debug_flag()


def send(
    path,
    size=0,
):
    total_size = size
    return total_size
""",
    "src/shop/app.py": """from . import helpers
from .helpers import get_debug_flag


class App:
    defaults = {
        "MAX_FORM_PARTS": 1000,
    }

    def run(self):
        return get_debug_flag()

    def go(self, socket):
        from .debug import explain

        socket.send()
        socket.run()
        return self.run(), helpers.send("a", size=1), explain(helpers.send(*socket))
""",
    "src/shop/debug.py": "from .app import App\n\n\ndef explain(error):\n    return App\n",
    "src/shop/cli.py": 'def main(config):\n    return config["MAX_FORM_PARTS"]\n',
    "tests/test_shop.py": """from shop import stream


def test(config, get_debug_flag):
    config["MAX_FORM_PARTS"] = 1
    return stream(get_debug_flag())
""",
    "tests/test_send.py": """from shop import helpers

with raises(TypeError):
    helpers.send("a")
try:
    from shop.helpers import send
except ImportError:
    pass
""",
    "c/Makefile": "main: main.o list.o\n",
    "c/list.h": "typedef struct list { int len; } list;\nint listLength(list *l);\n#define LIST_MAX 8\n",
    "c/list.c": """#include "list.h"
static int check_size(int n) {
    return n < LIST_MAX;
}
int listLength(list *l) {
    return check_size(l->len);
}
""",
    "c/main.c": """#include "list.h"
int main(void) {
    return listLength(0);
}
struct text { int len; };
static int check_size(struct text *t) {
    return t->len + check_size(t);
}
""",
    "cpp/shape.hpp": "class SHOP_EXPORT Shape {\n public:\n  int surfaceArea(int scale = 1) { return scale; }\n};\n",
    "cpp/main.cpp": '#include "shape.hpp"\nint draw(Shape &shape) {\n  return shape.surfaceArea();\n}\n',
    "go/go.mod": "module example.org/shop\n",
    "go/store/store.go": """package store

type Item struct{ UnitPrice int }

func Open(name string) Item { return Item{} }
""",
    "go/store/cache.go": 'package store\n\nvar first = Open("a")\n',
    "go/store/disk/disk.go": "package disk\n\nfunc Sync() {}\n",
    "go/store/sync.go": "package store\n\nfunc Sync() {}\n",
    "go/backup.go": """package main

import "example.org/shop/store"
import "example.org/shop/store/disk"

func backup() {
\tstore.Sync()
\tdisk.Sync()
}
""",
    "go/main.go": """package main

import (
\t"os"

\t"example.org/shop/store"
)

func main() {
\tos.Open("a")
\titem := store.Open("a")
\tprintln(item.UnitPrice, store.Item{UnitPrice: 1})
}
""",
    "java/shop/Cart.java": """package shop;
public class Cart implements Priced {
  public Cart(int size) {}
  public void addItem(String name) {}
  public void addItem(String name, int count) {}
  @Override public int totalPrice() { return 0; }
  @Override public String toString() { return ""; }
}
""",
    "java/shop/Priced.java": "package shop;\ninterface Priced {\n  int totalPrice();\n}\n",
    "java/shop/Shelves.java": """package shop;
class Base { void clear() {} }
class Middle extends Base {}
class Shelf extends Middle {
  void clear() {}
  void fill() {}
  void use(Shelf shelf) { shelf.clear(); }
  void stock(Shelf shelf) { shelf.fill(); }
}
class Bottle { void fill() {} }
class Trolley extends Cart {
  Trolley() { super(2); }
}
""",
    "java/app/Main.java": """package app;
import shop.Cart;
class Main {
  void run() {
    Cart cart = new Cart(1);
    cart.addItem("a");
    cart.addItem(cart.toString(), 2);
  }
}
""",
    "cs/Cart.cs": "public class Basket {\n  public void AddLine(string name, int count = 1) {}\n}\n",
    "cs/Finder.cs": "class Finder {\n  static void GetFields(int a) {}\n}\n",
    "cs/Other.cs": "class Other {\n  void Run() { typeof(Finder).GetFields(1); }\n}\n",
    "cs/Main.cs": 'class Till {\n  void Run(Basket basket) {\n    basket.AddLine("a", count: 2);\n  }\n}\n',
    "rust/Cargo.toml": '[package]\nname = "my-shop"\n',
    "rust/src/lib.rs": """pub mod queue;
use crate::queue::{make_queue, Queue};

pub fn run() -> Queue {
    let queue = Queue::new(1);
    assert_eq!(queue.pop_item(), Vec::new());
    make_queue()
}
""",
    "rust/src/queue.rs": """pub struct Queue;
impl Queue {
    pub(crate) fn new(size: usize) -> Self { Queue }
    pub fn pop_item(&self) {}
}
pub fn make_queue() -> Queue { Queue }
""",
    "rust/src/a.rs": "trait Sink { fn drain_all(&self); }\n",
    "rust/src/b.rs": "trait Sink { fn drain_all(&self); }\nimpl Sink for u8 { fn drain_all(&self) {} }\n",
    "rust/tests/queue.rs": "use my_shop::queue::make_queue;\n",
    "web/price.ts": "export function format(value: number, unit?: string) {\n  return value;\n}\n",
    "web/cart.ts": 'import { format } from "./price";\n\nexport const total = format(1);\n',
    "web/date.ts": 'import { format } from "date-fns";\n\nexport const now = format(1);\n',
    "web/old.js": "function loadAll(url) {}\nmodule.exports = { loadAll };\n",
    "web/main.js": 'const { loadAll } = require("./old");\nloadAll("a");\n',
    "pas/stock.pas": """unit Stock;
interface
procedure AddStock(Count: Integer);
implementation
procedure AddStock(Count: Integer);
begin
end;
end.
""",
    "pas/main.dpr": "program Main;\nuses Stock;\nbegin\n  addstock(1);\nend.\n",
    "keys/settings.yaml": "server:\n  idle_timeout: 5\n",
    "keys/load.py": 'def load(settings):\n    return settings["server"].get("idle_timeout")\n',
    "keys/limits.go": 'package keys\n\nvar caps = map[string]int{\n\t"max_conns": 1,\n}\nvar n = caps["max_conns"]\n',
    "keys/app.properties": "mail.host=localhost\n",
    "keys/Mail.java": 'class Mail {\n  String host = props.getProperty("mail.host");\n}\n',
    "keys/flags.ts": 'export const flags = {\n  "dark-mode": true,\n};\nconst on = flags["dark-mode"];\n',
    "keys/map.rs": 'fn a() { map.insert("pool_size", 1); }\nfn b() { map.get("pool_size"); }\n',
    "web/kinds.ts": "export enum Kind { Small, Large }\nexport class Box {\n  constructor(size: number) {}\n}\n",
    "web/boxes.tsx": """import * as kinds from "./kinds";
import { Box, Kind } from "./kinds.js";
const box = new Box(Kind.Small);
const other = new kinds.Box(1);
""",
    "src/shop/models.py": """class Order:
    def __init__(self, number):
        self.line_items = []


class Rush(Order):
    def __init__(self):
        super().__init__(1)


def count():
    return len(Order(1).line_items)
""",
    "lua/a.lua": "function load_rows()\nend\n",
    "lua/b.lua": "load_rows()\n",
}

HELPERS, APP = "src/shop/helpers.py", "src/shop/app.py"
RENAME = HELPERS, "def get_debug_flag", "def read_debug_flag"
FLAG_USES = f"{APP}:2 {APP}:11 docs/api.rst:1"
CART, MAIN, QUEUE, LIB = "java/shop/Cart.java", "java/app/Main.java", "rust/src/queue.rs", "rust/src/lib.rs"
STORE = "go/store/store.go"

CASES = {
    "python: a rename": ([RENAME], f"{FLAG_USES} {HELPERS}:13"),
    "python: the old name in a comment and the changelog": (
        [RENAME, (HELPERS, "():", "():  # was get_debug_flag"), ("CHANGES.rst", "Added", "Renamed get_debug_flag.")],
        f"{FLAG_USES} {HELPERS}:13",
    ),
    "python: one use is left in an edited file": (
        [RENAME, *((path, "get_debug_flag", "read_debug_flag") for path in (HELPERS, APP, "docs/api.rst"))],
        f"{APP}:11",
    ),
    "python: an alias keeps the old name": (
        [RENAME, (HELPERS, "\n\n@t", "\nget_debug_flag = read_debug_flag\n@t")],
        "",
    ),
    "python: only the uses are renamed": (
        [(path, "get_debug_flag", "read_debug_flag") for path in (APP, APP)],
        f"{HELPERS}:4",
    ),
    "python: overloads are no definition": (
        [(HELPERS, "def stream(body):", "def streamed(body):")],
        f"{HELPERS}:9 {HELPERS}:11 src/shop/__init__.py:1 tests/test_shop.py:1 tests/test_shop.py:6",
    ),
    "python: a move to another module": (
        [
            (HELPERS, "def get_debug_flag():\n    return False", "\n"),
            ("src/shop/env.py", "", "def get_debug_flag(): ..."),
        ],
        f"{APP}:2 {HELPERS}:13 docs/api.rst:1",
    ),
    "python: a move with an import back": (
        [
            (HELPERS, "def get_debug_flag():\n    return False", "from .env import get_debug_flag"),
            ("src/shop/env.py", "", "def get_debug_flag(): ..."),
        ],
        "",
    ),
    "python: a plain word": ([(HELPERS, "def send", "def post")], f"{APP}:18"),
    "python: a method": ([(APP, "def run", "def start")], f"{APP}:18"),
    "python: a local": ([(HELPERS, "total_size = size", "total = size")], f"{HELPERS}:21"),
    "python: an import": ([(APP, "from .helpers import get_debug_flag", "")], f"{APP}:11"),
    "python: an export": (
        [("src/shop/__init__.py", "from .helpers import stream as stream", "")],
        "tests/test_shop.py:1",
    ),
    "python: an entry point": ([("src/shop/cli.py", "def main", "def start")], "pyproject.toml:2"),
    "python: a moved module": (
        [("src/shop/debug.py", None, "src/shop/tools/debug.py")],
        f"{APP}:14 src/shop/tools/debug.py:1",
    ),
    "python: a required parameter": ([(HELPERS, "    path,\n", "    path,\n    mode,\n")], f"{APP}:18"),
    "python: an optional parameter": ([(HELPERS, "    size=0,\n", "    size=0,\n    mode=1,\n")], ""),
    "python: a renamed parameter": ([(HELPERS, "size=0", "n=0"), (HELPERS, "= size", "= n")], f"{APP}:18"),
    "python: one caller is updated": (
        [(HELPERS, "get_debug_flag():", "get_debug_flag(env):"), (HELPERS, "get_debug_flag()", "get_debug_flag(1)")],
        f"{APP}:11",
    ),
    "python: a method's parameter": ([(APP, "run(self)", "run(self, *, port)")], f"{APP}:18"),
    "a key": ([(APP, "MAX_FORM_PARTS", "MAX_PARTS")], "src/shop/cli.py:2", "docs/setup.rst:3 tests/test_shop.py:5"),
    "a key in YAML": ([("keys/settings.yaml", "idle_timeout", "idle_seconds")], "keys/load.py:2"),
    "a key in Go": ([("keys/limits.go", "max_conns", "max_links")], "keys/limits.go:6"),
    "a key in properties": ([("keys/app.properties", "mail.host", "smtp.host")], "keys/Mail.java:2"),
    "a key in TypeScript": ([("keys/flags.ts", "dark-mode", "night-mode")], "keys/flags.ts:4"),
    "a key in Rust": ([("keys/map.rs", "pool_size", "pool_max")], "keys/map.rs:2"),
    "python: a constructor": (
        [("src/shop/models.py", "self, number", "self, number, day")],
        "src/shop/models.py:8 src/shop/models.py:12",
    ),
    "python: an attribute": ([("src/shop/models.py", "line_items", "order_items")], "src/shop/models.py:12"),
    "python: a class": ([("src/shop/models.py", "Order", "Sale")], "src/shop/models.py:6 src/shop/models.py:12"),
    "typescript: an enum's member": ([("web/kinds.ts", "Small", "Tiny")], "web/boxes.tsx:3"),
    "typescript: a constructor": ([("web/kinds.ts", "number", "number, b: Kind")], "web/boxes.tsx:3 web/boxes.tsx:4"),
    "c: only the prototype's parameter": ([("c/list.h", "(list *l)", "(list *l, int deep)")], "c/list.c:5 c/main.c:3"),
    "go: a local": ([("go/main.go", "item :=", "found :=")], "go/main.go:12"),
    "a moved page's links": ([("docs/guide.md", None, "docs/a/guide.md")], "README.md:1 docs/a/guide.md:1"),
    "a key that only a test sets": ([("tests/test_shop.py", '    config["MAX_FORM_PARTS"] = 1\n', "")], ""),
    "a page": ([("docs/setup.rst", None, "docs/start/setup.rst")], "docs/index.rst:5 docs/api.rst:3"),
    "a folder": ([("lua/a.lua", None, "rocks/a.lua"), ("lua/b.lua", None, "rocks/b.lua")], "", "README.md:2"),
    "a label": ([("docs/setup.rst", "_first-steps", "_start")], "docs/index.rst:7"),
    "a link": ([("docs/guide.md", None, None)], "README.md:1"),
    "c: a function": ([("c/list.c", "int listLength(", "int listSize(")], "c/list.h:2 c/main.c:3"),
    "c: a macro": ([("c/list.h", "#define LIST_MAX 8\n", "")], "c/list.c:3"),
    "c: a static function": ([("c/list.c", "int check_size", "int fits")], "c/list.c:6"),
    "c: a field": ([("c/list.h", "int len", "int size")], "c/list.c:6"),
    "c: a header": ([("c/list.h", None, "c/lists.h")], "c/list.c:1 c/main.c:1"),
    "c: an object file": ([("c/list.c", None, "c/lists.c")], "c/Makefile:1"),
    "c: a parameter": ([("c/list.c", "(list *l)", "(list *l, int deep)")], "c/list.h:2 c/main.c:3"),
    "c++: a method": ([("cpp/shape.hpp", "surfaceArea", "area")], "cpp/main.cpp:3"),
    "c++: a default": ([("cpp/shape.hpp", " = 1", "")], "cpp/main.cpp:3"),
    "go: a function": ([(STORE, "func Open", "func Load")], "go/main.go:11 go/store/cache.go:3"),
    "go: a namesake in the folder above": ([("go/store/disk/disk.go", "Sync", "Flush")], "go/backup.go:8"),
    "go: a field": ([(STORE, "UnitPrice", "Price")], "go/main.go:12"),
    "go: a parameter": ([(STORE, "name string", "name, mode string")], "go/main.go:11 go/store/cache.go:3"),
    "go: any number of arguments": ([(STORE, "name string", "name string, more ...int")], ""),
    "go: a move within the package": ([(STORE, None, "go/store/item.go")], ""),
    "go: a package": (
        [("go/store/disk/disk.go", None, "go/drive/disk.go")],
        "go/backup.go:4 go/backup.go:8",
    ),
    "java: a method": ([(CART, "addItem", "add"), (CART, "addItem", "add")], f"{MAIN}:6 {MAIN}:7"),
    "java: a far base has the method": ([("java/shop/Shelves.java", "  void clear", "  void wipe")], ""),
    "java: a stranger has the method": ([("java/shop/Shelves.java", "fill", "load")], "java/shop/Shelves.java:8"),
    "java: one overload": ([(CART, "  public void addItem(String name) {}\n", "")], f"{MAIN}:6"),
    "java: an override": ([(CART, '  @Override public String toString() { return ""; }\n', "")], ""),
    "java: a constructor's parameter": (
        [(CART, "int size", "int size, int max")],
        f"{MAIN}:5 java/shop/Shelves.java:12",
    ),
    "java: an overload fits": ([(CART, "(String name) {}", "(String name, int a, int b) {}")], f"{MAIN}:6"),
    "java: an interface's parameter": ([("java/shop/Priced.java", "Price()", "Price(int tax)")], f"{CART}:6"),
    "java: an interface's method": ([("java/shop/Priced.java", "totalPrice", "fullPrice")], f"{CART}:6"),
    "java: a deleted class": ([("java/shop/Priced.java", None, None)], f"{CART}:2"),
    "java: a moved class": (
        [(CART, "package shop", "package till"), (CART, None, "java/till/Cart.java")],
        f"{MAIN}:2 java/shop/Shelves.java:11",
    ),
    "c#: a method": ([("cs/Cart.cs", "AddLine", "AddRow")], "cs/Main.cs:3"),
    "c#: a private namesake of a library's method": ([("cs/Finder.cs", "int a", "int a, int b")], ""),
    "c#: a named argument": ([("cs/Cart.cs", "int count", "int amount")], "cs/Main.cs:3"),
    "rust: a function": ([(QUEUE, "fn make_queue", "fn build")], f"{LIB}:2 {LIB}:7 rust/tests/queue.rs:1"),
    "rust: a method in a macro": ([(QUEUE, "pop_item", "take_item")], f"{LIB}:6"),
    "rust: one of two traits of a name": ([("rust/src/a.rs", None, None)], ""),
    "rust: a constructor": ([(QUEUE, "fn new", "fn sized")], f"{LIB}:5"),
    "rust: a parameter": ([(QUEUE, "(&self)", "(&self, n: u8)"), (QUEUE, "size: usize", "")], f"{LIB}:5 {LIB}:6"),
    "rust: a module": ([(QUEUE, None, "rust/src/line.rs")], f"{LIB}:1"),
    "rust: a module becomes a folder": ([(QUEUE, None, "rust/src/queue/mod.rs")], ""),
    "typescript: a function": ([("web/price.ts", "format", "show")], "web/cart.ts:1 web/cart.ts:3"),
    "typescript: an export": ([("web/price.ts", "export function", "function")], "web/cart.ts:1"),
    "typescript: a parameter": ([("web/price.ts", "unit?", "unit")], "web/cart.ts:3"),
    "typescript: a module": ([("web/price.ts", None, "web/money/price.ts")], "web/cart.ts:1"),
    "javascript: a function": ([("web/old.js", "loadAll", "loadEach")], "web/old.js:2 web/main.js:1 web/main.js:2"),
    "javascript: a parameter may be left out": ([("web/old.js", "(url)", "(url, size)")], "", "web/main.js:2"),
    "pascal: a procedure": ([("pas/stock.pas", "AddStock", "Restock")] * 2, "pas/main.dpr:4"),
    "pascal: a parameter": ([("pas/stock.pas", "(Count", "(Shelf, Count")] * 2, "pas/main.dpr:4"),
    "pascal: a unit": ([("pas/stock.pas", None, "pas/depot.pas")], "pas/main.dpr:2"),
    "a language that is not parsed": ([("lua/a.lua", "load_rows", "read_rows")], "", "lua/b.lua:1"),
}
