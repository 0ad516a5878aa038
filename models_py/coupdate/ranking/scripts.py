"""The SQL that runs while a question is answered: dbt's analyses, as compiled."""

from functools import cache

import msgspec

from coupdate.bundled import COMPILED


class _Scripts(msgspec.Struct):
    scripts: dict[str, str]


@cache
def script(name: str) -> str:
    return msgspec.json.decode(COMPILED.read_bytes(), type=_Scripts).scripts[name]
