"""Damaged copies of a file, for the property tests of its reader."""

from hypothesis import strategies as st

JUNK = st.binary(max_size=4) | st.sampled_from([b",", b";", b'"', b"\n", b" ", b"-", b"nan", b"9" * 30, b"x" * 5000])


@st.composite
def damaged(draw, data):
    """The bytes with a few stretches dropped, replaced or added to."""
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(JUNK) + data[at + draw(st.sampled_from([0, 0, 1, 5, len(data)])) :]
    return data
