"""Takes the code out of files that also hold other things. Each module has a function `code_in(text) -> Code`."""

from bisect import bisect_left
from collections.abc import Iterator
from re import finditer

# Each line of code, after the number of the file's line that it comes from.
Code = Iterator[tuple[int, str]]


class Numbering:
    def __init__(self, text: str) -> None:
        self._ends = [found.start() for found in finditer("\n", text)]

    def line_at(self, position: int) -> int:
        return bisect_left(self._ends, position) + 1

    def lines(self, position: int, code: str) -> Code:
        """Code that starts at a position in the text, and has its line ends."""
        return enumerate(code.split("\n"), self.line_at(position))
