"""Rows as JSON, or as CSV that is safe in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

import msgspec

Row = Mapping[str, object]

_FORMULA = re.compile(r"(?!-\Z)\s*[=+\-@]|[\t\r]")  # a lone dash is none
_ENCODER = msgspec.json.Encoder(enc_hook=str, decimal_format="number")


def to_json(value: object, *, indent: int = -1) -> str:
    """Dates become ISO 8601, and NaN becomes null. The default is one line."""
    return msgspec.json.format(_ENCODER.encode(value), indent=max(indent, 0)).decode()


def cell_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return "; ".join(map(cell_text, value))
    return str(value.isoformat() if hasattr(value, "isoformat") else value)


def _csv_cell(value: object) -> str:
    text = cell_text(value)
    return f"'{text}" if isinstance(value, str | list | tuple) and _FORMULA.match(text) else text


def to_csv(rows: Iterable[Row], columns: Sequence[str]) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_csv_cell, columns))
    writer.writerows([_csv_cell(row[column]) for column in columns] for row in rows)
    return text.getvalue()
