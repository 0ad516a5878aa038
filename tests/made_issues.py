"""Generates issue exports whose true types are known."""

import random
from datetime import datetime, timedelta

import polars as pl

from coupdate.issues.labels import read_seed, with_labels

THINGS = ["parser", "cache", "login page", "exporter", "scheduler", "search box", "installer", "sidebar", "router"]
ENGLISH = {
    "bug": (
        ["The {} crashes on startup", "{} fails with an exception", "{} does not work after the upgrade"],
        ["It throws an error.", "The result is wrong.", "Steps to reproduce: open it twice."],
    ),
    "feature": (
        ["Add support for themes in the {}", "Allow configuring the {}", "Provide an option for the {}"],
        ["It would be nice to have.", "This would make it easier to use.", "I propose a new setting."],
    ),
    "question": (
        ["How do I set up the {}?", "Where is the {} documented?", "Can anyone explain the {}?"],
        ["Thanks for any hint.", "I am new to this.", "What am I missing?"],
    ),
}
CHINESE = {
    "bug": (["{}启动时崩溃", "{}显示错误"], ["程序抛出异常。", "结果不正确。"]),
    "feature": (["希望{}支持主题", "建议增加{}选项"], ["这样会更方便。", "期待新功能。"]),
}


def made_issues(count, types=("bug", "feature"), phrases=ENGLISH, seed=0):
    """Rows of the documented issue table. Types take turns."""
    pick = random.Random(seed).choice
    rows = []
    for number in range(count):
        kind = types[number % len(types)]
        titles, lines = phrases[kind]
        rows.append(
            {
                "id": str(seed * 10_000 + number + 1),
                "title": pick(titles).format(pick(THINGS)),
                "body": f"We use the {pick(THINGS)} daily. {pick(lines)}",
                "type": kind,
                "reporter": f"user{pick(range(9))}",
                "created": datetime(2019, 12, 1) + timedelta(hours=number),
            }
        )
    return rows


def unlabelled(rows):
    return [row | {"type": None} for row in rows]


def shuffled_types(rows, seed=0):
    """The same issues with labels that have nothing to do with them."""
    kinds = random.Random(seed).sample([row["type"] for row in rows], len(rows))
    return [row | {"type": kind} for row, kind in zip(rows, kinds, strict=True)]


def frame(rows, tracker="demo"):
    """The rows as `read_labelled` would return them."""
    schema = dict.fromkeys(["id", "title", "body", "type", "reporter"], pl.String)
    table = pl.DataFrame(rows, schema | {"labels": pl.List(pl.String), "created": pl.Datetime})
    table = table.rename({"id": "issue_id", "created": "created_at"}).with_columns(tracker=pl.lit(tracker))
    return with_labels(table, read_seed())


def export(path, rows):
    pl.DataFrame(rows, infer_schema_length=None).write_csv(path)
    return path
