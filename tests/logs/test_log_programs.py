"""Logs that the real Subversion and Mercurial write."""

import os
import shutil
import subprocess

import pytest
from log_samples import changes, read

HG_TEMPLATE = r"rev: {rev} author: {author} date: {date|shortdate} files:\n{files %'{file}\n'}\n"


def program(folder, *start):
    def call(*args):
        env = os.environ | {"LC_ALL": "C.UTF-8", "HGRCPATH": "", "HGUSER": "Zoë Ames <zoe@example.org>"}
        return subprocess.run([*start, *args], cwd=folder, env=env, check=True, capture_output=True).stdout

    return call


def edit(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("a") as file:
            file.write(f"more of {name}\n")


@pytest.mark.skipif(not shutil.which("svnadmin"), reason="needs Subversion")
def test_subversion(tmp_path):
    program(tmp_path, "svnadmin")("create", "server")
    work, url = tmp_path / "work", (tmp_path / "server").as_uri()
    work.mkdir()
    svn = program(work, "svn", "--config-dir", tmp_path / "config", "--non-interactive", "--username", "zoe")

    def commit(message):
        svn("commit", "-m", message)
        svn("update")

    svn("mkdir", "-m", "Layout", *(f"{url}/{name}" for name in ("trunk", "tags", "branches")))
    svn("checkout", f"{url}/trunk", ".")
    edit(work, "src/a.c", "src/b.c", "src/c.c", "src/d.c", "doc/café & <tea>.txt")
    svn("add", "src", "doc")
    commit("Start\n\nwith <two> paragraphs")
    svn("copy", "-m", "Tag", f"{url}/trunk", f"{url}/tags/1.0")
    svn("move", "src/a.c", "src/main.c")
    svn("copy", "src/b.c", "src/twin.c")
    svn("propset", "svn:ignore", "*.o", "src")
    commit("Rename one, copy one")
    svn("move", "src", "lib")
    svn("delete", "--force", "lib/c.c")
    svn("move", "lib/d.c", "lib/e.c")
    edit(work, "lib/b.c")
    commit("Rename the folder")
    svn("delete", "doc")
    svn("delete", "lib/twin.c")
    edit(work, "lib/twin.c")
    svn("add", "lib/twin.c")
    commit("Delete a folder, replace a file")

    log = read(tmp_path, svn("log", "-v", "--xml", url))
    assert log.updates["update_id"].to_list() == ["2", "4", "5", "6"]
    assert changes(log) == [
        {"A src/a.c", "A src/b.c", "A src/c.c", "A src/d.c", "A doc/café & <tea>.txt"},
        {"R src/a.c src/main.c", "A src/twin.c"},
        {"R src/main.c lib/main.c", "R src/b.c lib/b.c", "R src/twin.c lib/twin.c", "R src/d.c lib/e.c", "D src/c.c"},
        {"D doc/café & <tea>.txt", "M lib/twin.c"},
    ]
    assert log.updates.row(0, named=True).items() >= {("author", "zoe"), ("message", "Start\n\nwith <two> paragraphs")}
    assert changes(read(tmp_path, svn("log", "-v", "--xml", "-r", "1:HEAD"))) == changes(log)


@pytest.mark.skipif(not shutil.which("hg"), reason="needs Mercurial")
def test_mercurial(tmp_path):
    work = tmp_path / "work"
    work.mkdir()
    hg = program(work, "hg")
    hg("init")
    edit(work, "a.c", "doc/read mé.txt")
    hg("commit", "-A", "-m", "Start", "-d", "2020-01-01 10:00")
    edit(work, "a.c")
    hg("commit", "-m", "Edit", "-d", "2020-01-02 10:00")
    hg("update", "0")
    hg("move", "doc/read mé.txt", "README")
    hg("commit", "-m", "Rename", "-d", "2020-01-03 10:00")
    hg("merge")
    hg("commit", "-m", "Merge", "-d", "2020-01-04 10:00")

    log = read(tmp_path, hg("log", "--template", HG_TEMPLATE))
    assert changes(log) == [{"M a.c", "M doc/read mé.txt"}, {"M a.c"}, {"M README", "M doc/read mé.txt"}]
    assert log.updates.select("update_id", "author", "email").row(2) == ("2", "Zoë Ames", "zoe@example.org")
    assert [time.day for time in log.updates["updated_at"]] == [1, 2, 3]
