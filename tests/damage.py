"""Damaged copies of a sample file, for the readers' property tests."""

import re

from hypothesis import strategies as st

# Values that break a careless reader but leave the file around them whole.
ODD = [
    *(b"", b" ", b"-", b"n/a", b"null", b"true", b"nan", b"0", b"-1", b"1e999", b"9" * 30, b"9" * 5000, b"9999-12-31"),
    *(b"[]", b"{}", b"[[1]]", b"/", b".", b"..", b" => ", b'"', b"\n", b"\0", rb"\u0000", rb"\ud800", b"\xe9"),
    *(b",", b";", b"x" * 5000),
]
# A word, or a whole cell, string or line.
_PARTS = (rb"\w+", rb'[^,"<>\n]+', rb'"[^"\n]*"', rb"[^\n]+")


@st.composite
def damaged(draw, sample):
    """The sample's bytes, with up to three values replaced, stretches overwritten or the end cut off."""
    content = sample.encode() if isinstance(sample, str) else sample
    for _ in range(draw(st.integers(1, 3))):
        spans = [found.span() for found in re.finditer(draw(st.sampled_from(_PARTS)), content)]
        if spans and draw(st.integers(0, 3)):
            (start, end), noise = draw(st.sampled_from(spans)), draw(st.sampled_from(ODD))
        else:
            start, noise = draw(st.integers(0, len(content))), draw(st.binary(max_size=4))
            end = start + draw(st.integers(0, 60) | st.just(len(content)))
        content = content[:start] + noise + content[end:]
    return content
