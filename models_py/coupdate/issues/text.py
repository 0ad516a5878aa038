"""Separate an issue's prose from its code, stack traces, links and template."""

import polars as pl

# What an issue is shows in its opening; the rest of a huge one is a pasted log.
MAX_TITLE_CHARACTERS = 400
MAX_BODY_CHARACTERS = 12_000
MAX_SENTENCES = 40

# Polars' regular expressions do not backtrack, so all of these take linear time.
COMMENT = r"(?s)<!--.*?(?:-->|\z)"
CODE_BLOCK = (
    r"(?s)```.*?(?:```|\z)|~~~.*?(?:~~~|\z)"  # Markdown
    r"|\{code(?::[^}\n]*)?\}.*?(?:\{code\}|\z)|\{noformat[^}\n]*\}.*?(?:\{noformat\}|\z)"  # Jira
    r"|\{\{\{.*?(?:\}\}\}|\z)|<pre[ >].*?(?:</pre>|\z)"  # Trac, HTML
)
TRACE_LINE = (
    r"(?m)^[ \t]*(?:at [^ \n]+ ?\(.*|at [^ \n]+:[0-9]+.*|Caused by: .*|Traceback \(most recent.*"
    r'|File ".*", line [0-9]+.*|#?[0-9]+:? .*0x[0-9a-f]{4}.*|goroutine [0-9]+ \[.*'
    r"|\[?(?:ERROR|WARN|WARNING|INFO|DEBUG|TRACE|FATAL)[\]: ].*|[EWIDV]/[A-Za-z]+.*"
    r"|\[?[0-9:./T -]{14,}.*|(?:[a-z]+\.)+[A-Za-z]+(?:Exception|Error)(?::.*)?)$"
)
CODE_LINE = r"(?m)^(?:.*[;{}]|[ \t]*(?:\$ |>>> |//|</?[a-z]+[ >].*>).*)[ \t]*$"
LINK = r"(?:https?://|www\.)[^\s<>)\]|]+"
TEMPLATE_LINE = (
    r"(?m)^[ \t]*(?:#{1,6}[ \t].{1,100}|h[1-6]\..{1,80}|={1,4} .{1,80} ={1,4}"  # headings
    r"|\*\*[^*\n]{1,120}\*\*:?|\*[^*\n]{1,40}\*:?"  # a line in bold
    r"|[-*] \[[ xX]\].*|_No response_)[ \t]*$"
)
SENTENCE = r"(?:[^.!?。！？\n]|[.!?]+[^\s.!?])+[.!?。！？]*"


def separate(issues: pl.DataFrame) -> pl.DataFrame:
    """The `title`, and the body as `prose`, `code`, `trace`, `links` and `template`."""
    title = pl.col("title").fill_null("").str.slice(0, MAX_TITLE_CHARACTERS)
    body = pl.col("body").fill_null("").str.slice(0, MAX_BODY_CHARACTERS)
    parts = issues.select(title.str.strip_chars(), prose=body.str.replace_all(r"\r\n?", "\n"))
    # Each pattern takes its text out of the prose, so the order decides overlaps.
    for name, pattern in (
        ("comment", COMMENT),
        ("trace", TRACE_LINE),
        ("code", CODE_BLOCK),
        ("template", TEMPLATE_LINE),
        ("loose_code", CODE_LINE),
        ("links", LINK),
    ):
        parts = parts.with_columns(
            pl.col("prose").str.extract_all(pattern).list.join("\n").alias(name),
            pl.col("prose").str.replace_all(pattern, " "),
        )
    return parts.select(
        "title",
        pl.col("prose").str.strip_chars(),
        "trace",
        "links",
        code=pl.concat_str("code", "loose_code", separator="\n").str.strip_chars(),
        template=pl.concat_str("template", "comment", separator="\n").str.strip_chars(),
    )


def sentences(parts: pl.DataFrame) -> pl.DataFrame:
    """One row a `sentence`, in order, with its issue's `row`. The title is the first."""
    pieces = pl.concat_list("title", pl.col("prose").str.extract_all(SENTENCE))
    return (
        parts.select(sentence=pieces)
        .with_row_index("row")
        .explode("sentence")
        .with_columns(pl.col("sentence").str.strip_chars())
        .filter(pl.col("sentence").str.contains(r"\p{L}{2}"))
        .filter(pl.int_range(pl.len()).over("row") < MAX_SENTENCES)
    )
