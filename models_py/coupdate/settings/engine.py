"""The `[engine]` settings: what DuckDB may use."""

import re

from coupdate.settings.section import Section


class EngineSettings(Section, frozen=True):
    memory_limit: str = "4GiB"

    def __post_init__(self) -> None:
        if not re.fullmatch(r"(?ai)\d{1,7}(\.\d+)? ?[MGT]i?B", self.memory_limit):
            raise ValueError('`memory_limit` must be a size such as "512MB" or "4GiB"')
