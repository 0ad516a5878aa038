"""Tells real bugs from other issues.

`classify` judges a frame of issues, `stored` reads what a build learned, and `study` compares the methods.
"""
