"""Runs suites with Great Expectations, on pandas frames from DuckDB. Import it late: it takes seconds."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from coupdate.contracts.library import gx

# isort: split
import pandas as pd
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)

from coupdate.contracts.results import RuleResult, SuiteResult

if TYPE_CHECKING:
    from great_expectations.core import ExpectationSuiteValidationResult

    from coupdate.contracts.suites import Occasion, Rule, Suite

EXAMPLE_ROWS = 3
EXAMPLE_WIDTH = 80
_FORMAT = {"result_format": "SUMMARY", "partial_unexpected_count": EXAMPLE_ROWS}


class Checker:
    """An in-memory context: it reads no configuration from the user's folders and stores nothing."""

    def __init__(self) -> None:
        config = DataContextConfig(
            store_backend_defaults=InMemoryStoreBackendDefaults(),
            analytics_enabled=False,
            progress_bars=ProgressBarsConfig(globally=False),
        )
        context = gx.get_context(config, mode="ephemeral", cloud_mode=False)
        asset = context.data_sources.add_pandas("warehouse").add_dataframe_asset("rows")
        self._batches = asset.add_batch_definition_whole_dataframe("all")

    def run(
        self, suite: Suite, frame: pd.DataFrame, occasion: Occasion
    ) -> tuple[SuiteResult, ExpectationSuiteValidationResult]:
        """Our summary of the outcome, and the library's own for the Data Docs."""
        rules = [rule for rule in suite.expectations if rule.meta.only in (None, occasion)]
        expectations: list[Any] = [
            {
                "type": rule.type,
                "kwargs": rule.kwargs,
                "description": rule.description,
                "meta": {"rule": number, "column": rule.meta.column},
            }
            for number, rule in enumerate(rules)
        ]
        outcome = self._batches.get_batch({"dataframe": frame}).validate(
            gx.ExpectationSuite(suite.name, expectations), result_format=_FORMAT
        )
        # Results come back grouped by column.
        found = {one.expectation_config.meta["rule"]: one for one in outcome.results if one.expectation_config}
        computed = [rule.kwargs["column"] for rule in rules if rule.meta.column]
        # A file that is being imported has no name in the warehouse yet.
        shown = frame.drop(columns=[*computed, "source"] if occasion == "import" else computed, errors="ignore")
        results = [_result(rule, found[number], shown) for number, rule in enumerate(rules)]
        return SuiteResult(suite.name, suite.meta.table, suite.notes, len(frame), results), outcome


def _result(rule: Rule, outcome: Any, frame: pd.DataFrame) -> RuleResult:
    if outcome.success:
        return RuleResult(rule.description, rule.column, True)
    details = outcome.result
    if "unexpected_count" in details:
        finding = f"{_fault(rule)} in {details['unexpected_count']:,} of {len(frame):,} rows"
    elif "observed_value" in details:
        finding = f"there are {details['observed_value']} rows"  # only the rules about a table's size give this
    else:
        finding = "the column is missing or has the wrong type"
    rows = frame.loc[details.get("partial_unexpected_index_list") or []].to_dict("records")
    examples = [{str(name): _text(cell) for name, cell in row.items()} for row in rows]
    return RuleResult(rule.description, rule.column, False, finding, examples)


def _fault(rule: Rule) -> str:
    """What the rows that break the rule have."""
    match rule.type.removeprefix("expect_"), rule.kwargs:
        case "column_values_to_not_be_null", _:
            return "no value"
        case "column_values_to_be_unique" | "compound_columns_to_be_unique", _:
            return "a repeated value"
        case "column_value_lengths_to_be_between", {"min_value": 1}:
            return "an empty text"
        case "column_values_to_be_between", {"min_value": least, "max_value": most}:
            return f"a value outside {least} to {most}"
        case "column_values_to_be_between", {"min_value": least} if not rule.meta.column:
            return f"a value below {least}"
        case "column_values_to_be_in_set", {"value_set": [str(), *_] as allowed}:
            return f"a value other than {', '.join(allowed)}"
    return "a wrong value"


def _text(cell: Any) -> str | None:
    if pd.isna(cell):
        return None
    return text if len(text := str(cell)) <= EXAMPLE_WIDTH else f"{text[: EXAMPLE_WIDTH - 1]}…"
