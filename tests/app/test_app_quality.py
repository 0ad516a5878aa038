"""The page Data quality."""

import pytest
from app_pages import (
    HOSTILE_TEXT,
    add_change,
    chart_rows,
    csv_rows,
    markdown,
    markup,
    open_page,
    plain_text,
    rerun,
    table,
)

from coupdate import Codebase
from coupdate.contracts import validation


@pytest.fixture
def validate(copy, few_suites):
    return Codebase(warehouse=copy).validate


def test_links_are_counted_before_any_validation(shown):
    app = open_page("quality")
    assert "coupdate validate" in app.info[0].value
    assert table(app, "tracker-links")[0]["issues"] == 90
    assert chart_rows(app, "linked_share") == [{"year": 2020, "updates": 94, "linked_share": 90 / 94}]


def test_it_is_green_only_over_rows_that_were_checked_and_a_failure_shows_its_rows(copy, validate, downloads):
    validate()
    app = open_page("quality")
    assert "All 12 rules held" in app.success[0].value

    add_change(copy, HOSTILE_TEXT)  # no build: the time of the last one stays
    assert not rerun(app).success
    assert "Today's rows are unchecked" in app.warning[0].value

    validate()
    assert not rerun(app).success and not app.warning
    assert app.error[0].value.startswith("1 of 12 rules failed")
    assert "raw.changes, column status: a value other than A, M, D, R in 1 of " in plain_text(app)
    assert 'which breaks the rule "A change adds' in plain_text(app)
    (example,) = table(app, "breach-0")
    assert (example["path"], example["old_path"], example["status"]) == ("new.py", "(empty)", HOSTILE_TEXT)
    assert csv_rows(downloads["breach-0.csv"])[0]["status"] == f"'{HOSTILE_TEXT}"
    assert [row["status"] for row in table(app, "contracts")] == ["failed", "passed"]
    assert "marked" not in markdown(app) + markup(app)


def test_a_build_that_ends_during_the_check_is_not_vouched_for(copy, validate, monkeypatch):
    run_suite = validation.run_suite

    def interrupted(checker, suite, con):
        if suite.meta.table == "files":
            add_change(copy, "X")
        return run_suite(checker, suite, con)

    monkeypatch.setattr(validation, "run_suite", interrupted)
    assert validate().passed
    assert not open_page("quality").success
