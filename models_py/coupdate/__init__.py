"""coupdate: a maintenance warehouse for a codebase. docs/api.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from coupdate.api import (
        CoupdateError,
        Question,
        Suggestion,
        Warehouse,
        build,
        check,
        evaluate,
        sql,
        suggest,
        suggest_many,
    )

__all__ = [
    "CoupdateError",
    "Question",
    "Suggestion",
    "Warehouse",
    "build",
    "check",
    "evaluate",
    "sql",
    "suggest",
    "suggest_many",
]


def __getattr__(name: str) -> Any:
    """Import on first use, so that `coupdate --help` need not wait for DuckDB."""
    if name not in __all__:
        raise AttributeError(f"module 'coupdate' has no attribute '{name}'")
    return getattr(import_module("coupdate.api"), name)
