"""Writes the Data Docs.

Great Expectations renders the results. Its own page frame loads scripts, styles and a logo from
other hosts, so ours takes its place.
"""

from __future__ import annotations

import os
from pathlib import Path

import msgspec

import coupdate.contracts.library  # noqa: F401

# isort: split
from great_expectations.core import ExpectationSuiteValidationResult
from great_expectations.render.renderer.page_renderer import ValidationResultsPageRenderer
from great_expectations.render.view.view import DefaultJinjaPageView
from jinja2 import Environment, PackageLoader, Template

from coupdate.contracts.results import RESULTS, SuiteResult, Validation
from coupdate.errors import CoupdateError

Page = tuple[SuiteResult, ExpectationSuiteValidationResult | None]


def write_docs(folder: Path, validation: Validation, pages: list[Page]) -> None:
    """An index, a page a suite, and the results as JSON."""
    templates = Environment(loader=PackageLoader("coupdate.contracts"), autoescape=True)
    section = DefaultJinjaPageView().env.get_template("section.j2")
    files = {
        f"{result.suite}.html": templates.get_template("suite.html").render(
            validation=validation, suite=result, sections=_sections(outcome, section) if outcome else []
        )
        for result, outcome in pages
    }
    files["index.html"] = templates.get_template("index.html").render(validation=validation)
    files[RESULTS] = msgspec.json.encode(validation).decode()
    try:
        if folder.is_symlink():  # as a warehouse that came with a clone could hold
            folder.unlink()
        folder.mkdir(exist_ok=True)
        for name, text in files.items():
            # Renamed into place, so that the app never reads half a file.
            draft = folder / f".{os.getpid()}.draft"
            draft.unlink(missing_ok=True)
            draft.write_text(text, encoding="utf-8")
            draft.replace(folder / name)
    except OSError as error:
        raise CoupdateError(f"Cannot write the Data Docs in {folder}: {error.strerror}.") from None


def _sections(outcome: ExpectationSuiteValidationResult, view: Template) -> list[str]:
    """The library's table of expectations for each column, as HTML."""
    for result in outcome.results:
        rule = result.expectation_config
        if rule and rule.meta["column"]:  # listed under the table's column, not the computed one
            rule.kwargs["column"] = rule.meta["column"]
        # The library prints sample values unescaped. Our template shows whole rows instead.
        for samples in ("partial_unexpected_list", "partial_unexpected_counts"):
            result.result.pop(samples, None)
        result.exception_info = {"raised_exception": False, "exception_message": None, "exception_traceback": None}
    _overview, *columns = ValidationResultsPageRenderer().render(outcome).sections
    return [
        view.render(section=section.to_json_dict(), section_loop={"index": index})
        for index, section in enumerate(columns)
    ]
