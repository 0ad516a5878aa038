"""As `cut_projects`, for names that outlive a removed definition, each beside an edit that does cut a line off."""

FAR = "\n" * 50
PROJECTS = {
    "myst/tuples.rst": ".. _Tuple-Type:\n\nTuples\n======\n",
    "myst/ranges.md": "(int-ranges)=\n# Ranges\n",
    "myst/index.md": "See {ref}`tuple-type`, {ref}`these <int-ranges>`\nand {doc}`tuples`.\n",
    "myst/more.rst": "See :ref:`Tuple-Type`\nand :doc:`tuples`.\n",
    "myst/api.md": "Call {func}`lazy.streams.open_binary`.\n",
    "lazy/__init__.py": "from .streams import open_binary\n",
    "lazy/streams.py": "def open_binary():\n    pass\n\n\ndef reopen():\n    return open_binary()\n",
    "lazy/direct.py": "from .streams import open_binary\n",
    "lazy/outer.py": "from lazy import open_binary\n",
    "lazy/mixer.py": "class Mixer:\n    def __del__(self): ...\n    def drain_all(self): ...\n",
    "lazy/probe.py": """from .mixer import Mixer

Mixer.__del__
if hasattr(Mixer, "drain_all"):
    Mixer.drain_all
Mixer.drain_all
""",
    "lazy/zipper.py": "class Zipper:\n    def __init__(self, app, level):\n        self.a = app\n        self.n = 0\n",
    "lazy/zipping.py": "from .zipper import Zipper\n\nZipper(1, level=2)\n",
    "conv/go.mod": "module example.org/conv\n",
    "conv/raw/old.go": "//go:build !go1.20\n\npackage raw\n\nfunc TextToBytes() {}\n",
    "conv/raw/new.go": "//go:build go1.20\n\npackage raw\n\nfunc TextToBytes() {}\nfunc Other() {}\n",
    "conv/main.go": 'package main\n\nimport "example.org/conv/raw"\n\nfunc main() { raw.TextToBytes() }\n',
    "hd/fields.d.ts": "export class Fields {\n  setMediaType(a: string): void;\n}\n",
    "hd/plain.js": "/** @param {Fields} a */\nexport const fill = (a) => a.setMediaType('a');\n",
    "hd/typed.ts": "import { Fields } from './fields';\nexport const fill = (a: Fields) => a.setMediaType('a');\n",
    "hd/match.js": "function matchField(a) {\n  return a;\n}\nmatchField(1);\n",
    "hd/shut.ts": "async function shut() {\n  const pool = open();\n  pool.end();\n}\n",
    "hd/paint.js": "export class Brush {\n  dipInPaint() {}\n}\nnew Brush().dipInPaint();\n",
    "dist/all.js": "class Brush {\n  dipInPaint() {}\n}\nnew Brush().dipInPaint();\n",
    "win/api.h": """#ifndef API_H
#define API_H
#if defined(OLD_MINGW)
typedef int PORT_ENTRY;
#endif
typedef int PORT_STATE;
WINBASEAPI
HRESULT WINAPI NameThread(HANDLE thread);
#endif
""",
    "win/port.c": '#include "api.h"\nPORT_ENTRY entry;\nPORT_STATE state;\nHRESULT result;\n',
    "net/Draft.java": "package net;\nclass Draft {\n  void addField(String a) {}\n}\n",
    "net/Trial.java": """package net;
class Trial {
  void go() {
    new MockReply().body().addField("a");
    new Draft().addField("a");
  }
}
""",
    "bench/timing.py": FAR.join(f"def {name}(timer):\n    timer.start_afresh()\n    pass\n" for name in "abc"),
    "bench/modes.py": FAR.join(f"def {name}(run):\n    run('slow_mode')\n    pass\n" for name in "abc"),
}
STREAMS, HEADER = "lazy/streams.py", "win/api.h"
HIDE = (STREAMS, "def open_binary", "def _open_binary")
SERVE = 'def __getattr__(name):\n    if name == "open_binary":\n        return {}\n'
UNLIST = ("lazy/__init__.py", "from .streams import open_binary\n")


def as_myst(text):
    return [("myst/tuples.rst", None, None), ("myst/tuples.md", "", text)]


CASES = {
    "myst: a page keeps its label": (as_myst("(Tuple-Type)=\n# Tuples\n"), ""),
    "myst: a label changes its case": (as_myst("(tuple-type)=\n# Tuples\n"), ""),
    "myst: a directive has the label": (as_myst("```{note}\n:name: Tuple-Type\n```\n"), ""),
    "myst: an attribute has the label": (as_myst("{#Tuple-Type .wide}\n# Tuples\n"), ""),
    "myst: a page loses its label": (as_myst("# Tuples\n"), "myst/more.rst:1"),
    "myst: a label is renamed": ([("myst/ranges.md", "int-ranges", "ranges")], "myst/index.md:1"),
    "myst: a page is deleted": ([("myst/tuples.rst", None, None)], "myst/index.md:2 myst/more.rst:1 myst/more.rst:2"),
    "python: nothing serves the old name": (
        [HIDE],
        f"{STREAMS}:6 lazy/__init__.py:1 lazy/direct.py:1 lazy/outer.py:1 myst/api.md:1",
    ),
    "python: its module serves the old name to others": (
        [HIDE, (STREAMS, "return open_binary()\n", "return open_binary()\n" + SERVE.format("_open_binary"))],
        f"{STREAMS}:6",
    ),
    "python: only its package serves the old name": (
        [HIDE, (*UNLIST, "from . import streams\n" + SERVE.format("streams._open_binary"))],
        f"{STREAMS}:6 lazy/direct.py:1",
    ),
    "python: a special method": ([("lazy/mixer.py", "    def __del__(self): ...\n", "")], ""),
    "python: a use that asks first": ([("lazy/mixer.py", "    def drain_all(self): ...\n", "")], "lazy/probe.py:6"),
    "python: a new base takes the constructor's lines": (
        [
            ("lazy/zipper.py", "Zipper:\n    def __init__(self, app, level)", "Plain:\n    def __init__(self, app)"),
            ("lazy/zipper.py", "= 0\n", "= 0\nclass Zipper(Plain):\n    def __init__(self, app, level=1): ...\n"),
        ],
        "",
    ),
    "go: one of two variants": ([("conv/raw/old.go", None, None)], ""),
    "go: both variants": (
        [("conv/raw/old.go", None, None), ("conv/raw/new.go", "func TextToBytes() {}\n", "")],
        "conv/main.go:5",
    ),
    "typescript: only typed code needs a declaration": (
        [("hd/fields.d.ts", "  setMediaType(a: string): void;\n", "")],
        "hd/typed.ts:2",
    ),
    "typescript: using": ([("hd/shut.ts", "const pool", "await using pool")], ""),
    "javascript: a new parameter may be absent": ([("hd/match.js", "a) {\n  return", "a, b) {\n  return b ||")], ""),
    "javascript: a new parameter is needed": (
        [("hd/match.js", "a) {\n  return", "a, b) {\n  return b +")],
        "",
        "hd/match.js:4",
    ),
    "javascript: a bundle neither uses nor defines": ([("hd/paint.js", "dipInPaint", "dipInInk")], "hd/paint.js:4"),
    "c: a stand-in for one platform": (
        [(HEADER, "#if defined(OLD_MINGW)\ntypedef int PORT_ENTRY;\n#endif\n", "")],
        "",
        "win/port.c:2",
    ),
    "c: an include guard is no condition": (
        [(HEADER, "#ifndef API_H\n#define API_H", "#pragma once"), (HEADER, "typedef int PORT_STATE;\n", "")],
        "win/port.c:3",
    ),
    "c: a type between macros": ([(HEADER, "WINBASEAPI\nHRESULT WINAPI NameThread(HANDLE thread);\n", "")], ""),
    "java: a library's method of the same name": (
        [("net/Draft.java", "String a", "String a, int b")],
        "net/Trial.java:5",
    ),
    "the last call of a library's method": ([("bench/timing.py", "    timer.start_afresh()\n", "")] * 2, ""),
    "the last copy of a string": ([("bench/modes.py", "    run('slow_mode')\n", "")] * 2, "", "bench/modes.py:106"),
}
