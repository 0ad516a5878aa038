"""Takes a description apart into its title, prose, code, tracebacks and messages, and drops what says nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from coupdate.ranking.answering.question import encodable
from coupdate.ranking.described.frames import Frame, read_frames

MAX_CHARACTERS = 65_536  # the most that an issue on GitHub can have
_LONGEST_LINE = 2000
_LONGEST_SUBJECT = 160

_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_FENCE = re.compile(r"\s*(?:```|~~~|\{\{\{|\}\}\}|\{code\b|\{noformat\}|</?pre>)")
_LINK = re.compile(r"<img [^<>]*>|</?(?:details|summary|br|p|code|tt)/?>|\b(?:https?://|www\.)[^\s)>\]]+")
# A template's heading or checklist, and a line that gives the version of something.
_FORM = re.compile(r"\s*(?:#{1,6} [\w '/&?:()-]{0,50}|\*\*[\w '/&?:()-]{0,50}\*\*:?|[-*] \[[ xX]\] .*|[\W_]*)\s*")
_VERSION = re.compile(
    r"[\s*|-]*(?:[\w.@/()\[\]*-]+ ){0,2}[\w.@/()\[\]*-]+[\s:=|@^~<>`\"\[]+v?\d+\.\d+\.\d[^=]{0,40}"
    r"|[\s*|-]*(?:(?:[\w.-]+ ){0,2}versions?|OS|platform|plugins|operating system|browser)\**(?::| \w+ --).{0,150}",
    re.IGNORECASE,
)
_PROMPT = re.compile(r"\s*(?:>>>|\.\.\.:?|In \[\d+\]:|Out ?\[\d+\]:|\$|-*> +\d+|irb\S*>)(?: |$)")
_LIKE_CODE = re.compile(r"(?: {4}|\t)|.*[;{}]\s*$|\s*[\w.]+(?: = |\(.*\)\s*$)|(?:from [\w.]+ )?import [\w.*]")
# What the reporter has turned on. Like a sample, it names much that is not at fault.
_INSTALLED = re.compile(
    r"[\s*-]*(?:\w+ ){0,2}(?i:extensions|plugins|modules|packages|dependencies|features)\**:"
    r"|[\s\['\"`]*(?:[\w.:]+['\"`]?, ['\"`]?)+[\w.:]+[\s\]'\"`]*$"
)
_IMPORT = re.compile(r"\s*(?:from [\w.]+ import|import|use|using|require|#include) ")
_ERROR = re.compile(r"(?:Error|Exception|Warning|ERROR|WARNING|^panic): \S")
_MESSAGE = re.compile(
    r"(?:Error|Exception|Warning|\b(?i:error|warning|panic|fatal|err)|panicked at)\b[\])]?:? +(.{8,300})"
    r"|(?<!\w)[\"“'`]([^\"“”'`]{12,200})[\"”'`](?!\w)"
)
_SENTENCE = re.compile(r"(?:\b[A-Za-z]+,? ){2}[a-z]+\b")
_FILE = re.compile(r"(?<![\w./\\-])[\w./\\-]*\w\.[A-Za-z]\w{0,5}\b(?![(.]\w)|(?<![\w./-])[\w-]+(?:/[\w-]+)+")
_QUALIFIED = re.compile(r"(?<![\w.:])[A-Za-z_]\w*(?:(?:\.|::|#|\\)[A-Za-z_]\w*)+")


@dataclass(frozen=True)
class Description:
    title: str
    prose: list[str]  # the other lines, each once
    code: list[str]  # without prompts
    frames: list[Frame]
    messages: list[str]  # errors, what stands in quotes, and sentences in the output
    paths: list[str]  # files, and qualified names such as `pkg.module.Class`
    sampled: list[str]  # the same in the code, which names much that is not at fault


def is_report(about: str) -> bool:
    """Whether it is more than a commit's subject, for which the file ranker and the line model are made."""
    text = about.strip()
    return (
        "\n" in text
        or "\r" in text
        or len(text) > _LONGEST_SUBJECT
        or bool(_ERROR.search(text) or read_frames([text])[0])
    )


def read(about: str) -> Description:
    """Of a text over the limit, the start and the end are read: a long log ends with what went wrong."""
    half = MAX_CHARACTERS // 2
    text = about if len(about) <= MAX_CHARACTERS else f"{about[:half]}\n{about[1 - half :]}"
    lines = [
        line[start : start + _LONGEST_LINE]
        for line in _COMMENT.sub("", encodable(text)).strip().splitlines()
        for start in range(0, len(line), _LONGEST_LINE)
    ]
    frames, framed = read_frames(lines)
    kinds: dict[bool, dict[str, None]] = {False: {}, True: {}}
    paths: dict[bool, dict[str, None]] = {False: {}, True: {}}
    for number, line, is_code in _telling(lines):
        if number not in framed:
            paths[is_code and number > 0] |= dict.fromkeys(_paths(line))
        if number not in framed or not (is_code or line.lstrip().startswith(("at ", "File "))):
            kinds[is_code and bool(kinds[False])][_LINK.sub(" ", line).strip()] = None
    title, *prose = [*kinds[False]] or [""]
    found = (one[1] or one[2] for line in (title, *prose, *kinds[True]) for one in _MESSAGE.finditer(line))
    announced = (line for above, line in pairwise([title, *prose]) if above.endswith(":"))
    printed = filter(_SENTENCE.search, [*kinds[True], *announced])
    messages = [*dict.fromkeys(message for message in (*found, *printed) if len(message.split()) > 2)]
    return Description(title, prose, [*kinds[True]], frames, messages, [*paths[False]], [*paths[True]])


def is_import(line: str) -> bool:
    return bool(_IMPORT.match(line))


def _telling(lines: list[str]) -> Iterator[tuple[int, str, bool]]:
    """The lines that are no part of a form, each with its number and whether it is code or output."""
    is_fenced = False
    for number, line in enumerate(lines):
        if fence := _FENCE.match(line):
            rest = line[fence.end() :]
            if re.search(r"```|\}\}\}|\{code\}|\{noformat\}|</pre>", rest):  # it ends on the same line
                yield number, rest, True
            else:
                is_fenced = not is_fenced
        elif prompt := _PROMPT.match(line):
            yield number, line[prompt.end() :], True
        elif number == 0 or not (len(line) < 200 and (_FORM.fullmatch(line) or _VERSION.fullmatch(line))):
            yield number, line, is_fenced or bool(_LIKE_CODE.match(line) or _INSTALLED.match(line))


def _paths(line: str) -> Iterator[str]:
    yield from (path.replace("\\", "/") for path in _FILE.findall(line))
    yield from _QUALIFIED.findall(line)
