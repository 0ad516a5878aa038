"""Reads the two ends of a report's period."""

import re
from datetime import UTC, date, datetime

from coupdate.errors import CoupdateError

Day = date | str | int

_CALENDAR = re.compile(r"(?P<year>\d{4})(?:-(?P<month>\d\d?)|[- ]?q(?P<quarter>[1-4]))?")
_AGO = re.compile(r"(?P<count>\d+)[ .]?(?P<unit>day|week|month|year)s?(?:[ .]ago)?")


def days_of(given: Day, option: str) -> tuple[date, date]:
    """The first and last day, in UTC, of a day, a month, a quarter or a year, or the day that lies some time back."""
    from dateutil.relativedelta import relativedelta

    text = str(given).strip().lower()
    try:
        if found := _CALENDAR.fullmatch(text):
            months = 1 if found["month"] else 3 if found["quarter"] else 12
            first = date(int(found["year"]), int(found["month"] or 3 * int(found["quarter"] or 1) - 2), 1)
            return first, first + relativedelta(months=months, days=-1)
        if found := _AGO.fullmatch(text):
            moment = datetime.now(UTC) - relativedelta(**{f"{found['unit']}s": int(found["count"])})  # type: ignore[arg-type]
        else:
            moment = datetime.fromisoformat(text.upper())
        day = (moment.astimezone(UTC) if moment.tzinfo else moment).date()
    except (ValueError, OverflowError):
        raise CoupdateError(
            f"{option} takes a day (2024-03-15), a month (2024-03), a quarter (2024-Q1), a year, "
            f'or a time such as "6 months ago", and not "{given}".'
        ) from None
    return day, day
