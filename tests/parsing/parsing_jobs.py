"""Runs the sources of a build without dbt, which takes most of a build's time."""

from coupdate.git import Repositories, Repository
from coupdate.settings import Settings
from coupdate.sources import parse_db
from coupdate.sources.git.trees import land_trees
from coupdate.sources.job import Job
from coupdate.sources.parsing import landing as parsing
from coupdate.warehouse.store import Warehouse


def land(folder, repo=None, commits=("HEAD",), imports=()):
    """Land the trees of `commits`, of which the last is the head, and the parse databases in `imports`."""
    warehouse = Warehouse(folder)
    with warehouse.write(Settings()) as draft, draft.connect() as con:
        repositories = Repositories([Repository.open(repo)] if repo else [])
        job = Job(con, Settings(), repositories, parse_db=imports, check_imports=False)
        parse_db.land(job)
        for repository in repositories:
            con.execute("delete from raw.snapshots")
            for commit in commits:
                values = [repository.resolve(commit), "head" if commit == commits[-1] else "training"]
                con.execute("insert into raw.snapshots (commit_id, purpose) values (?, ?)", values)
            land_trees(con, repositories, {one: {"git": one} for one in map(repository.resolve, commits)})
        parsing.land(job)
    return warehouse


def tuples(warehouse, sql):
    return {tuple(row.values()) for row in warehouse.rows(sql)}
