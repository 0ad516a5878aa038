import subprocess
import sys

import click
import pytest

from coupdate.bundled import PACKAGE
from coupdate.cli.main import main

MANUAL = (PACKAGE.parents[1] / "docs" / "commands.md").read_text()


def commands(group=main, prefix=()):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from commands(command, (*prefix, name))
        else:
            yield pytest.param(" ".join((*prefix, name)), command, id=" ".join((*prefix, name)))


@pytest.mark.parametrize(("name", "command"), list(commands()))
def test_every_command_has_help_and_docs_and_takes_a_warehouse(name, command):
    options = [param for param in command.params if isinstance(param, click.Option)]
    assert command.help
    assert all(option.help for option in options)
    assert "warehouse" in [option.name for option in options]
    assert f"`{name}" in MANUAL


def test_help_imports_nothing_heavy():
    code = (
        "import sys; from coupdate.cli.main import main; main(['--help'], standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"duckdb", "numpy", "polars", "dbt", "sklearn", "streamlit"} & set(loaded.splitlines()[-1].split())


def test_the_shell_completes_commands(run, monkeypatch):
    for name, value in {"_MAIN_COMPLETE": "bash_complete", "COMP_WORDS": "coupdate sug", "COMP_CWORD": "1"}.items():
        monkeypatch.setenv(name, value)
    assert run().stdout.strip() == "plain,suggest"
