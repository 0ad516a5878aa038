"""Ranks the files that a change will probably need."""
