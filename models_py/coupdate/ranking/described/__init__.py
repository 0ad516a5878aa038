"""Answers to a description alone, such as an issue: its parts, the files that they lead to, and the lines in those."""
