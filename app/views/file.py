"""What is known about one file, folder or component?"""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import Any

import altair as alt
import streamlit as st
from parts import address, charts, controls, evidence, page, tables, text

from coupdate.api import Codebase, history, tree
from coupdate.api.types import Report
from coupdate.errors import CoupdateError
from coupdate.explore import overview, parts, paths
from coupdate.explore.memory import Rows
from coupdate.explore.parts import Part

ROUTINE = {"routine": "Routine", "line": tables.number("Line", shape="%d"), "lines": tables.number("Length")}
TIMES = {"whole": "Whole history", "recent": "Last three years"}
TRENDS = {"rising": "is rising", "falling": "is falling", "steady": "is steady", "unclear": "has no clear trend"}


def show_heading(part: Part, files: Rows, typed: str) -> None:
    with st.container(gap=None):
        text.heading(part.name)
        facts = [text.escaped(f"{part.kind.capitalize()} of {text.count(len(files), 'file')}")]
        if part.kind == "file":
            folder = part.name[: part.name.rfind("/") + 1]
            facts = [text.escaped(f"Role: {files[0]['role']}")]
            homes = {"Folder": folder, "Component": files[0]["component"]}
            facts += [f"{kind}: {text.link(name, address.of_file(name))}" for kind, name in homes.items() if name]
            facts.append(text.link("What else changes with it?", address.of("suggest", file=part.name)))
        else:
            facts.append(text.link("See it on the map", address.of("map", by=part.kind, **{part.kind: part.name})))
        if typed.rstrip("/") != part.name.rstrip("/"):
            facts.insert(0, text.escaped(f"Found for {typed}"))
        text.show("", f"<small>{' · '.join(facts)}</small>")


def show_figures(updates: Rows, fixes: Report, source: list[str] | None) -> None:
    bugs = {row["issue_key"] for row in fixes.rows if row["issue_key"]}
    figures = {
        "Updates": (f"{len(updates):,}", None),
        "Bug fixes": (f"{len({row['update_id'] for row in fixes.rows}):,}", "The updates that fixed a bug."),
    }
    figures |= {"Bugs": (f"{len(bugs):,}", "The distinct bugs that those fixes cite.")} if bugs else {}
    figures |= {"Lines": (f"{len(source):,}", None)} if source else {}
    page.figures(figures | ({"Last changed": (f"{updates[0]['updated_at']:%b %Y}", None)} if updates else {}))


def show_bugs(fixes: Report) -> None:
    page.section("Bugs", "Its fixes, latest first, with a row for each bug that one cites.")
    if rows := sorted(fixes.rows, key=lambda row: row["fixed_at"], reverse=True):
        columns = {"fixed_at": tables.day("Fixed")}
        columns |= {"issue_key": "Bug", "title": tables.words("Title", 340)} if rows[0]["issue_key"] else {}
        columns |= {"subject": tables.words("Commit", 320), "author": "Author", "update_id": "Id"}
        tables.show("bugs", rows, columns, lines=7, shorter=short_ids(rows), on_click=read_bug)
    text.notes(["From `coupdate report fixes`:", *fixes.notes] if rows else [fixes.why_empty or ""])


def read_bug(row: dict[str, Any]) -> None:
    if row["issue_key"]:
        address.visit(address.of("issues", view="read", issue=row["issue_key"]))


def short_ids(rows: Rows) -> dict[str, str]:
    return {row["update_id"]: history.short_id(row["update_id"]) for row in rows}


def show_partners(codebase: Codebase, part: Part) -> None:
    limit, is_file = overview.contents(codebase)["group_size_limit"], part.kind == "file"
    hint = " Click a count to list them." * is_file
    page.section("Partners", f"What changed with it, in updates of up to {limit} files.{hint}")
    if not (rows := parts.partners(codebase, part)):
        st.info("No other file has changed with it.")
        return
    columns = {"partner": tables.File("File"), "together": tables.number("Together")}
    columns["share"] = tables.share("Of its updates")
    opens = (lambda row: controls.go(partner=row["partner"])) if is_file else None
    tables.show("partners", rows, columns, lines=7, on_click=opens)


def show_owners(codebase: Codebase, rows: Rows) -> None:
    has_lines = any(row["lines"] for row in rows)
    measure = "the lines ever added" if has_lines else "its commits"
    page.section("Owners", f"By their share of {measure}. Those who left made no commit in the last year of history.")
    if not rows:
        st.info("No person has changed it. Bots, reformatting and reverts do not count.")
        return
    columns = {"author": "Author", "share": tables.share("Share"), "status": "Status"}
    rows = [row | {"status": "has left" if row["has_left"] else "active"} for row in rows]
    tables.show("owners", rows, columns | {"last_changed_at": tables.day("Last change")}, lines=7)
    if rows[0]["lines"] is None and overview.contents(codebase)["from_git"]:
        st.caption("For shares of lines, run `coupdate build --count-lines` once.")


def show_trend(codebase: Codebase, part: Part) -> None:
    page.section("Trend", "Is it fixed more often than before, and do its updates change more other files?")
    found = parts.trend(codebase, part, controls.switch("Time", "time", TIMES, ["partner"]) == "whole")
    if not (found.rows and found.appendix):
        st.info("No ordinary update changed it in that time.")
        return
    (turn,) = found.appendix.rows
    for measure, name, shape in (("fix", "The share of fixes", "{:.0%}"), ("coupling", "Coupling", "{:.1f}")):
        if trend := turn[f"{measure}_trend"]:
            before, lately = (shape.format(turn[f"{measure}_{half}"]) for half in ("before", "lately"))
            st.markdown(f"{name} **{TRENDS[trend]}**: {before} before, and {lately} lately.")
    quarters = [row | {"start": start_of(row, 0), "until": start_of(row, 1)} for row in found.rows]
    kinds = [
        row | {"kind": kind, "updates": updates}
        for row in quarters
        for kind, updates in (("bug fixes", row["bug_fixes"]), ("other updates", row["updates"] - row["bug_fixes"]))
    ]
    left, right = st.columns(2, gap="large")
    with left:
        colour = charts.colour("kind", ["bug fixes", "other updates"], [charts.ORANGE, charts.BLUE])
        bars = charts.over_time(kinds).encode(color=colour, order="kind:N", tooltip=["quarter", "kind", "updates"])
        charts.show(bars, 220, "Updates by quarter")
    with right:
        bars = charts.over_time([row | {"coupling": row["coupling"] or 0} for row in quarters], "coupling")
        charts.show(bars.encode(tooltip=["quarter", alt.Tooltip("coupling", format=".1f")]), 220, "Coupling by quarter")
    text.notes(["From `coupdate report trends`:", *found.notes])


def start_of(row: dict[str, Any], quarters_later: int) -> datetime:
    year, quarter = map(int, row["quarter"].split("-Q"))
    years_later, quarter = divmod(quarter - 1 + quarters_later, 4)
    return datetime(year + years_later, 3 * quarter + 1, 1)


def show_routines(codebase: Codebase, part: Part, rows: Rows) -> None:
    period = parts.routine_period(codebase)
    page.section(
        "Routines",
        f"Updates are counted from {period['first']:%Y-%m-%d} to {period['last']:%Y-%m-%d}. "
        "`coupdate report hotspots --routines --depth 0` reads all of their history."
        if period
        else "To see which of them change, are fixed and go together, run `coupdate report hotspots --routines`.",
    )
    if rows:
        columns = ROUTINE | ({} if part.kind == "file" else {"file": tables.File("File")})
        columns |= {"updates": tables.number("Updates")} if period else {}
        columns |= {"bug_fixes": tables.number("Bug fixes")} if any(row["bug_fixes"] for row in rows) else {}
        tables.show("routines", rows, columns, lines=7)
    if pairs := parts.coupled_routines(codebase, part):
        columns = {"first_routine": "Routine"} | ({} if part.kind == "file" else {"first_file": tables.File("In")})
        columns |= {"second_routine": "Changes with", "second_file": tables.File("Of the file")}
        columns |= {"updates": tables.number("Together"), "degree": tables.share("Overlap")}
        tables.show("coupled-routines", pairs, columns, lines=7)


def show_unbuilt(typed: str, error: CoupdateError) -> None:
    """An answer can name a file that has come or moved since the last build."""
    with page.asker() as asker:
        found = asker.history(typed)
    if found.unknown:
        raise error
    st.info("The last build did not have a file at this path. Its page fills in once a build has.")
    text.links([("What else changes with it?", address.of("suggest", file=typed))])
    evidence.show(typed, found, is_shared=False, closes="path")


codebase = page.start("File or component", "What breaks in it, what goes with it, and who knows it?")
page.require_build(codebase)
known = parts.names(codebase)
hint = "Type part of a path, or a component's name"
if not (typed := controls.select("Find", "path", known, placeholder=hint, clears=["partner"], free=True)):
    st.info("Choose one, or click a file in any table.")
    text.links((paths.short_names(codebase).get(name, name), address.of_file(name)) for name in known[:8])
    st.stop()
try:
    part = parts.find(codebase, typed)
except CoupdateError as error:
    show_unbuilt(typed, error)
    st.stop()

with ThreadPoolExecutor(1) as beside:  # the fixes and the owners take longest, and each keeps only one core busy
    owners = beside.submit(parts.owners, codebase, part)
    files, updates = parts.files(codebase, part), parts.updates(codebase, part)
    source = tree.lines(page.asker(), [part.name]).get(part.name) if part.kind == "file" else None
    show_heading(part, files, typed)
    fixes = parts.fixes(codebase, part)
    show_figures(updates, fixes, source)
    show_bugs(fixes)
left, right = st.columns(2, gap="large")
with left:
    show_partners(codebase, part)
with right:
    show_owners(codebase, owners.result())
if part.kind == "file" and (partner := controls.chosen("partner", paths.busiest_first(codebase))):
    shared = history.behind(page.asker(), partner, history.Given([part.name]))
    evidence.show(partner, shared, is_shared=True, closes="partner")

# One at a time, since all together take twice as long to draw.
routines = parts.routines(codebase, part, source)
has_routines = bool(routines) if part.kind == "file" else overview.contents(codebase)["from_git"]
offered = {"files": part.kind != "file", "routines": has_routines, "trend": True, "updates": bool(updates)}
view = controls.switch("More", "view", {name: name.capitalize() for name in offered if offered[name]}, ["partner"])
if view == "routines":
    show_routines(codebase, part, routines)
elif view == "trend":
    show_trend(codebase, part)
elif view == "files":
    page.section("Files", "The busiest first.")
    columns = {"path": tables.File("File"), "role": "Role", "updates": tables.number("Updates")}
    tables.show("files", files, columns | {"last_changed_at": tables.day("Last changed")})
else:
    page.section("Updates", "All that changed it, under any of its paths.")
    columns = {"updated_at": tables.day("Date"), "subject": tables.words("Commit", 480), "author": "Author"}
    columns |= {"group_size": tables.number("Files"), "update_id": "Id"}
    tables.show("updates", updates, columns, shorter=short_ids(updates))
