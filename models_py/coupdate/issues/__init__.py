"""Tells real bugs from other issues.

`classify` judges a frame of issues, `stored` reads what a build learned, and `study` compares the methods.
"""

# The directions in which a label can be wrong: `bug` on what is none, and another type on a bug.
FALSE_BUG, MISSED_BUG = MISLABELS = ("false-bug", "missed-bug")
