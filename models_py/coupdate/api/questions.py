"""Reads questions as they reach a command."""

from coupdate.ranking.answering.batch import read_groups
from coupdate.ranking.answering.question import read_text

__all__ = ["read_groups", "read_text"]
