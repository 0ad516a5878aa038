"""Is the data sound?"""

import altair as alt
import streamlit as st
from parts import charts, page, tables, text

from coupdate.api import Codebase
from coupdate.api.types import Validation
from coupdate.explore import quality


def show_verdict(codebase: Codebase, validation: Validation) -> None:
    """Green only if every table, as it is now, kept every rule."""
    rules = sum(len(suite.rules) for suite in validation.suites)
    failed = sum(len(suite.breaches) for suite in validation.suites)
    skipped = sum(bool(suite.skipped) for suite in validation.suites)
    when = f"{validation.validated_at:%Y-%m-%d at %H:%M:%S} UTC"
    if failed:
        st.error(f"{failed:,} of {rules:,} rules failed on {when}.")
    if not validation.is_about(codebase.warehouse):
        st.warning(
            f"Today's rows are unchecked: the warehouse has changed since the check on {when}, "
            "whose results are below. Run `coupdate validate` again."
        )
    elif skipped and not failed:
        st.info(f"{rules:,} rules held on {when}, but {text.count(skipped, 'table')} could not be checked.")
    elif not failed:
        st.success(f"All {rules:,} rules held on {when}, and the warehouse has not changed since.")


def show_validation(codebase: Codebase, validation: Validation) -> None:
    show_verdict(codebase, validation)
    breaches = [(suite, rule) for suite in validation.suites for rule in suite.breaches]
    for number, (suite, rule) in enumerate(breaches):
        text.problem(f"{suite.table}, {rule.failure}.{' For example:' if rule.examples else ''}")
        if rule.examples:
            rows = [{name: "(empty)" if cell is None else cell for name, cell in row.items()} for row in rule.examples]
            at_fault_first = sorted(rows[0], key=lambda name: name not in rule.column.split(", "))
            tables.show(f"breach-{number}", rows, {name: name for name in at_fault_first})
    suites = quality.suite_results(validation)
    columns = {"table": "Table", "status": "At that check", "rows": tables.number("Rows checked")}
    columns |= {"rules": "Rules", "breaches": "Failed"} | ({"why": "Note"} if any(row["why"] for row in suites) else {})
    tables.show("contracts", suites, columns, lines=8)
    with st.expander("Every rule"):
        columns = {"status": "At that check", "table": "Table", "column": "Column", "rule": "Rule", "finding": "Found"}
        tables.show("contract-rules", quality.rule_results(validation), columns)


codebase = page.start("Data quality", "Is the data behind the other pages sound?")
page.require_build(codebase)

page.section("Contracts", "Rules that the imports and the tables must keep.")
if validation := codebase.last_validation():
    show_validation(codebase, validation)
else:
    st.info("The contracts have not been checked yet. Run `coupdate validate`.")
page.follow(codebase.last_validation, validation)  # `validate` leaves the file that the app watches alone

links = quality.tracker_links(codebase)
left, right = st.columns(2, gap="large")
with left:
    page.section("Commits linked to issues", "Hotspots and questions about an issue rest on these links.")
    if links:
        years = charts.of(quality.links_by_year(codebase), "year", "updates", "linked_share").mark_bar(
            color=charts.BLUE
        )
        years = years.encode(
            x=alt.X("year:O", title=None, axis=alt.Axis(labelAngle=0, labelOverlap="parity", labelSeparation=8)),
            y=charts.share_y("linked_share", "Cite a loaded issue"),
            tooltip=["year:O", "updates:Q", charts.share_tip("linked_share")],
        )
        charts.show(years, 260, "Commits linked to issues")
    else:
        st.info("There are no issues to link to. Import a tracker's export with `coupdate build --issues FILE`.")
with right:
    page.section("Ordinary updates", "Large and mechanical updates say little about which files belong together.")
    kinds = charts.of(quality.unusual_updates(codebase), "kind", "updates", "share")
    kinds = kinds.encode(
        x=charts.share_x("share", "Share of updates", 1.15), y=charts.named_y("kind"), tooltip=["kind:N", "updates:Q"]
    )
    counts = kinds.mark_text(align="left", dx=4, color="currentColor").encode(text=alt.Text("updates:Q", format=","))
    charts.show(kinds.mark_bar(color=charts.BLUE) + counts, 260, "Ordinary updates")
if links:
    columns = {"tracker": "Tracker", "issues": tables.number("Issues"), "period_start": tables.day("From")}
    columns |= {"period_end": tables.day("Until"), "updates": tables.number("Commits in that time")}
    columns |= {"linked_updates": tables.number("Linked"), "linked_share": tables.share("Share linked")}
    tables.show("tracker-links", links, columns)
