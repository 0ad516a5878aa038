"""How close in time one author's commits in different repositories must be to belong together.

    python benchmarks/joining.py $REPOS/flask $REPOS/werkzeug

A pair is two commits that are each other's nearest. `by chance` is the mean number of pairs once one repository's
history is moved a week back, or a week on. Where both subjects have a tracker's key, `same key` tells if they agree.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from tabulate import tabulate

from coupdate import Codebase
from coupdate.pipeline.request import Request
from coupdate.warehouse.record import Stage

_PAIRS = r"""
with work as (
    select source, commit_id, lower(author) as author, epoch(authored_at) / 60 as minute,
        regexp_extract_all(subject, '\b[A-Z]{2,}-\d+\b') as keys
    from commits where noise is null qualify count(*) over (partition by commit_id) = 1
),
pairs as (
    select days, abs(one.minute + days * 1440 - other.minute) as gap,
        if(len(one.keys) * len(other.keys) > 0, list_has_any(one.keys, other.keys), null) as is_same
    from work as one join work as other using (author), (values (-7), (0), (7)) as shifts (days)
    where one.source < other.source and gap <= 1440
    qualify row_number() over (partition by days, one.commit_id, other.source order by gap, other.commit_id) = 1
        and row_number() over (partition by days, other.commit_id, one.source order by gap, one.commit_id) = 1
)
select [most for most in [5, 15, 30, 60, 120, 240, 1440] if gap <= most][1] as "minutes, up to",
    count_if(days = 0) as pairs, count_if(days != 0) / 2 as "by chance",
    count(*) filter (days = 0 and is_same) || ' of ' || count(is_same) filter (days = 0) as "same key"
from pairs group by 1 order by 1
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repos", nargs="+", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        copies = {repo: Path(scratch, str(number)) for number, repo in enumerate(parser.parse_args().repos)}
        for repo, copy in copies.items():
            subprocess.run(["git", "clone", "--quiet", "--bare", "--shared", repo, copy], check=True)
        codebase = Codebase([*copies.values()], warehouse=Path(scratch, "warehouse"))
        codebase.refresh(Request(stage=Stage.PARTIAL, models=["commits"]))
        print(tabulate(codebase.rows(_PAIRS), headers="keys"))


if __name__ == "__main__":
    main()
