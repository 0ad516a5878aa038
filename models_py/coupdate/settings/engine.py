"""The `[engine]` settings: what DuckDB may use."""

from typing import Annotated

from msgspec import Meta

from coupdate.settings.section import Section


class EngineSettings(Section, frozen=True):
    memory_limit: Annotated[str, Meta(pattern=r"(?i)^\d+(\.\d+)? ?[MGT]i?B$")] = "4GiB"
