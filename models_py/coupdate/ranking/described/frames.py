"""Finds the files and lines that a text cites: a traceback's frames in any language, a compiler's error, a link."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Frame(NamedTuple):
    path: str  # as written, with forward slashes; without an extension if the frame gives only a module
    line: int | None
    routine: str | None
    trace: int  # frames of one traceback share it
    is_alone: bool = False  # it stands in no traceback, but in a sentence or a compiler's message


_PATH = r"(?<![\w./\\@+~-])(?P<path>[\w./\\@+~-]*\w\.(?!(?:com|org|net|io)\b)[A-Za-z]\w{0,5})"
# What follows a path in Python, in most languages, in PHP and MSBuild, in C#, in Perl, and in a link.
_CITED = re.compile(_PATH + r"""(?:"?, line |(?:\?[\w=.&]*)?:|\(|:line | (?:on )?line |#L)(?P<line>\d{1,7})\b""")
_JVM = re.compile(
    r"\bat\s+(?:[\w.@-]*/){0,2}(?P<owner>[\w$.]+)\.(?P<routine>[\w$<>-]+) ?"
    r"\((?:(?P<path>[\w$]+\.\w+)(?::(?P<line>\d{1,7}))?|Unknown Source|Native Method)\)"
)
_IPYTHON = re.compile(_PATH + r" in (?P<routine>\w+)\(")
# A frame without a file, from .NET, Rust without debug information, or a C library's backtrace.
_BARE = re.compile(
    r"\s*(?:at|\d+:(?:\s+0x\w+ -)?) (?P<owner>\w+(?:(?:\.|::)\w+)+?)(?:\.|::)(?P<routine>\w+)"
    r"(?:\(.*\)|::h[0-9a-f]{16})?\s*$"
)
_ROUTINE_AFTER = re.compile(r"(?::\d+)?[,:]? ?in [`']?(?:(?:block|rescue) (?:\(.*\) )?in )?(?:[\w:]+[#.])?(\w+)")
_ROUTINE_BEFORE = re.compile(r"\b([^\W\d]\w*)(?: \[as \w+\])?(?: ?\(.*\) (?:at|in) | ?\(|@| )(?:\w+:(?://[\w.-]+:)?)?$")
_ROUTINE_ABOVE = re.compile(r"(?:\.|::)(\w+?)(?:\.func[\d.]+|::\{\{closure\}\}|::h[0-9a-f]{16})*(?:\([^()]*\))?$")
_NO_ROUTINE = {"at", "in", "from", "File", "async", "anonymous", "module"}
_NEW_TRACE = re.compile(r"Traceback \(|Caused by|goroutine \d|During handling|direct cause")
_MOST_BETWEEN = {False: 3, True: 60}  # lines between two frames of a traceback; Python's can show whole routines


def read_frames(lines: Sequence[str]) -> tuple[list[Frame], set[int]]:
    """The frames, innermost first in each traceback, and the numbers of the lines that hold one."""
    traces: list[list[Frame]] = []
    held: set[int] = set()
    last, is_open, is_dump = 0, False, False
    for number, line in enumerate(lines):
        is_open = is_open and not _NEW_TRACE.search(line)
        is_dump = "most recent call first" in line or (is_dump and "most recent call last" not in line)
        for path, at, routine in _cited(
            line, lines[number - 1] if number else "", "".join(lines[number + 1 : number + 2])
        ):
            is_python = path.endswith((".py", ".pyx"))
            if not is_open or number - last > _MOST_BETWEEN[is_python]:
                traces.append([])
            # Python prints the innermost frame last, except in the dump of a crashed interpreter.
            frame = Frame(path.replace("\\", "/"), int(at) if at else None, routine, len(traces))
            traces[-1].insert(0 if is_python and not is_dump else len(traces[-1]), frame)
            last, is_open = number, True
            held.add(number)
    return [frame._replace(is_alone=len(trace) == 1 and not frame.routine) for trace in traces for frame in trace], held


def _cited(line: str, above: str, below: str) -> Iterator[tuple[str, str | None, str | None]]:
    if found := list(_JVM.finditer(line)):  # an export may have joined a traceback's lines
        for one in found:
            package, _, owner = one["owner"].partition("$")[0].rpartition(".")
            routine = owner if one["routine"] == "<init>" else one["routine"].removeprefix("lambda$").partition("$")[0]
            yield f"{package.replace('.', '/')}/{one['path'] or owner}", one["line"], routine
    elif found := list(_CITED.finditer(line)):
        for one in found:
            yield one["path"], one["line"], _routine(line[: one.start()], line[one.end() :], above)
    elif shown := _IPYTHON.search(line):
        yield shown["path"], None, shown["routine"]
    elif (bare := _BARE.match(line)) and not (
        line.lstrip()[0].isdigit() and _CITED.search(below)
    ):  # Rust gives the file below
        yield re.sub(r"\.|::", "/", bare["owner"]), None, bare["routine"]


def _routine(before: str, after: str, above: str) -> str | None:
    """Python and Ruby name it after the place, JavaScript, C and C# before it, and Go and Rust on the line above."""
    found = _ROUTINE_AFTER.match(after)
    if not found and before.strip() in ("", "at"):
        found = _ROUTINE_ABOVE.search(above.rstrip()[-200:])
    elif not found and re.match(r"\s*(?:at |#\d|==\d+==|[\w$./<]+@)", before):
        found = _ROUTINE_BEFORE.search(before[-200:])
    return found[1] if found and found[1] not in _NO_ROUTINE else None
