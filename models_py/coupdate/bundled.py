"""Finds the folders that ship beside the Python package."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
SHIPPED = PACKAGE / "shipped"


def bundled(name: str) -> Path:
    """`dbt_project`, `app` or `data_contracts`: inside the package in a wheel, at the top level in a checkout."""
    installed = PACKAGE / "_bundled" / name
    return installed if installed.is_dir() else PACKAGE.parents[1] / name
