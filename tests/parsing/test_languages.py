"""A language is one piece of data, and a build says when it lacks one."""

import re
from pathlib import Path

import pytest
from parsing_jobs import land

from coupdate.bundled import bundled
from coupdate.ranking import broken
from coupdate.sources import diffs
from coupdate.sources.parsing.languages import LANGUAGES, TEXT, extensions


def test_nothing_outside_the_definitions_names_a_language():
    code = Path(broken.__file__).parent
    files = [*code.glob("*.py"), *code.with_name("places").glob("*.py"), Path(diffs.__file__)]
    models = bundled("dbt_project")
    files += [*(models / "models/intermediate/parsing").glob("*.sql"), *(models / "analyses").glob("*.sql")]
    names = {word for one in LANGUAGES.values() if one.is_source for word in (one.name, one.family)} - {TEXT}
    endings = "|".join(map(re.escape, extensions(lambda language: language.kind != "text")))
    named = re.compile(rf"""["'](?:{"|".join(map(re.escape, names))}|[\w%/]*(?:{endings}))["']""")
    assert {file.name: found for file in files if (found := named.findall(file.read_text("utf-8")))} == {}


@pytest.mark.parametrize(
    ("files", "is_told"),
    [
        ({"a.ex": "x = 1\n" * 9, "b.py": "x = 1\n", "README.md": "text\n" * 99}, True),
        ({"a.ex": "x = 1\n", "b.rb": "x = 1\n" * 9}, False),
        ({"tests/a.ex": "x = 1\n" * 9, "vendor/a/b.lua": "x = 1\n" * 9, "b.py": "x = 1\n"}, False),
    ],
)
def test_a_build_says_when_it_cannot_parse_most_of_the_source(repo, tmp_path, monkeypatch, files, is_told):
    notes = []
    monkeypatch.setattr("coupdate.sources.parsing.coverage.note", notes.append)
    repo.commit(files)
    land(tmp_path / "warehouse", repo.path)
    expected = "90% of the source is in a language that coupdate cannot parse (Elixir)"
    assert [note.partition(".")[0] for note in notes] == [expected] * is_told
