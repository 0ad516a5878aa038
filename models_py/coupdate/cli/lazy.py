"""A click group that imports a subcommand only when it is needed."""

from importlib import import_module
from typing import Any

import click


class LazyGroup(click.Group):
    """`lazy` maps each name to `module:attribute` below `coupdate.cli`."""

    def __init__(self, *args: Any, lazy: dict[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lazy = lazy

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.lazy)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.lazy:
            return None
        module, attribute = self.lazy[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"coupdate.cli.{module}"), attribute)
        return command
