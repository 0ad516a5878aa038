"""The GitHub Action's step for a pull request: checks it once, and reports that in each of GitHub's ways."""

import json
import os
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from coupdate import Codebase, CoupdateError
from coupdate.cli.answers.github import workflow_commands
from coupdate.cli.answers.markdown import markdown
from coupdate.cli.answers.sarif import sarif

MARK = "<!-- coupdate -->"
_PAGE = 100
_LONGEST_COMMENT = 60_000  # GitHub takes 65,536 characters
_FAILING = {"never": (), "broken": ("broken",), "likely": ("broken", "likely")}


def call(method: str, path: str, body: str | None = None) -> Any:
    request = Request(os.environ["GITHUB_API_URL"] + path, method=method)
    request.add_header("Accept", "application/vnd.github+json")
    request.add_unredirected_header("Authorization", f"Bearer {os.environ['TOKEN']}")
    if body is not None:
        request.add_header("Content-Type", "application/json")
        request.data = json.dumps({"body": body}).encode()
    with urlopen(request, timeout=30) as response:
        return json.loads(response.read() or "null")


def own_comments(issue: str) -> Iterator[dict[str, Any]]:
    """Anyone can write the mark, so the author must be the token's user, or a bot if the token has no user."""
    try:
        login = call("GET", "/user")["login"]
    except HTTPError:
        login = None
    for page in count(1):
        comments = call("GET", f"{issue}/comments?per_page={_PAGE}&page={page}")
        for comment in comments:
            author = comment["user"] or {}
            is_own = author.get("login") == login if login else author.get("type") == "Bot"
            if is_own and comment["body"].startswith(MARK):
                yield comment
        if len(comments) < _PAGE:
            return


def keep_comment(number: int, text: str | None) -> None:
    """Leave one comment with this text, or none."""
    issues = f"/repos/{os.environ['GITHUB_REPOSITORY']}/issues"
    comments = list(own_comments(f"{issues}/{number}"))
    if text is not None:
        if len(text) > _LONGEST_COMMENT:
            text = text[:_LONGEST_COMMENT].rpartition("\n")[0] + "\n\nThe job's summary has the rest."
        body = f"{MARK}\n{text}"
        if not comments:
            call("POST", f"{issues}/{number}/comments", body)
        elif (kept := comments.pop(0))["body"] != body:
            call("PATCH", f"{issues}/comments/{kept['id']}", body)
    for comment in comments:
        call("DELETE", f"{issues}/comments/{comment['id']}")


def append(variable: str, text: str) -> None:
    with Path(os.environ[variable]).open("a", encoding="utf-8") as file:
        file.write(f"{text}\n")


def main() -> int:
    if (failing := _FAILING.get(os.environ["FAIL_ON"])) is None:
        raise CoupdateError("`fail-on` must be broken, likely or never.")
    pull_request = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())["pull_request"]
    scratch = Path(os.environ["RUNNER_TEMP"])
    codebase = Codebase(warehouse=scratch / "coupdate-warehouse")
    answer = codebase.check(base=f"origin/{pull_request['base']['ref']}")
    levels = {one.level for one in answer.places} | {one.level for one in answer.suggestions}
    text = markdown(answer, "check")
    print(workflow_commands(answer))
    append("GITHUB_STEP_SUMMARY", text)
    (scratch / "coupdate.sarif").write_text(sarif(answer), encoding="utf-8")
    append("GITHUB_OUTPUT", f"sarif={scratch / 'coupdate.sarif'}")
    if os.environ["COMMENT"] == "true":
        try:
            keep_comment(pull_request["number"], text if levels else None)
        except (URLError, TimeoutError) as error:  # the token of a pull request from a fork can only read
            print(f"::notice title=coupdate::The comment was not written ({error}). See the job's summary.")
    return int(bool(levels.intersection(failing)))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except CoupdateError as error:
        print(f"coupdate: {error}", file=sys.stderr)
        sys.exit(2)
