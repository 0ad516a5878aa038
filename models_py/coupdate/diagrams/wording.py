"""What a picture's text says about its kind: members and multiplicities, or prose, messages and SQL."""

import math
import re
from collections.abc import Sequence

import numpy as np

from coupdate.diagrams.arrays import Floats
from coupdate.diagrams.ocr import TextLine

_ICON = r"(?:\W|\w\s)*"  # an icon before a name is read as a sign or a letter
PATTERNS = {
    "method": r"^(?![\d\s.:]{2})(?:\S+\s){0,3}\S*\w\s?\([^\d]|[a-z]{3}0\s*(?::|$)",  # `()` is often read as 0
    "visibility": r"^[-+#~]\s?[^\W\d]",
    "typed": r"^(?:\W|\w\s)*[^\W\d]\w*\s?:\s?[A-Za-z][\w<>\[\], .*]*$",
    "type of a language": r"\b(?:void|String|[Bb]oolean|bool|double|List<|Map<)",
    "compound name": rf"^{_ICON}[A-Z]+[a-z]+(?:[A-Z][a-z]*)+$",
    "plain name": rf"^{_ICON}[A-Z][a-z]+$",
    "compound member": r"\b[a-z]+[A-Z][a-z]",
    "multiplicity": r"^(?:[01]\s?\.{1,3}\s?[1n*]?|\*)$",
    "one": r"^1$",
    "static keyword": r"(?i:[<«]\s*(?:interface|abstract|enum|component|subsystem|java))|^\W*(?:Fields|Methods|Class)$",
    "keyword of behaviour": r"(?i)[<«]\s*(?:include|extend\b)|^(?:alt|opt|loop|sd|yes|no|start|end)\b|^\[.*\]$|\?$",
    "message": r"^\d+(?:\.\d+)*\s?[:.]\s?[^\W\d]|^:\s?[A-Z]",
    "SQL": r"\b(?:[PF]K|INT|INTEGER|TEXT|DATE|NULL|Indexes)\b|(?i:varchar|bigint|timestamp|serial\b|character var)",
    "column": r"(?i)[a-z]_(?:id|at)\b",
    "two words": r"^[^\W\d]{2,} [^\W\d]{2,}$",
    "prose": r"[^\W\d]{2,},? [^\W\d]+,? [^\W\d]{2,}",
    "number": r"^(?!1$)[-+$]?\d[\d.,:%/ ]*(?<!\.1)$",
    "code": r"[;{]$|==|://",
}


def measure_wording(lines: Sequence[TextLine]) -> Floats:
    """The root of the share of lines that match each pattern, and how many lines there are."""
    texts = [line.text for line in lines]
    counts = [sum(bool(re.search(pattern, text)) for text in texts) for pattern in PATTERNS.values()]
    # A few lines prove less than many.
    return np.append(np.sqrt(np.divide(counts, len(texts) + 3)), [math.log1p(len(texts)) / 4, not texts])
