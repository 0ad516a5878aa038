"""What a log, a log of views or a parse database does to an earlier one of its name, and whose files it is about."""

import json

import pytest

from coupdate.errors import CoupdateError
from coupdate.git import Repositories, Repository
from coupdate.settings import Settings
from coupdate.settings.imports import ImportSettings
from coupdate.sources import imports, logs, parse_db, views
from coupdate.sources.job import Job
from coupdate.warehouse import database, migrations
from repos import Repo

LOG = "update,file,time,status\n"
VIEWS = "user,time,file\n"


class Importer:
    def __init__(self, folder, capsys):
        self.file, self.capsys, self.repositories = folder / "export", capsys, Repositories()
        self.con = database.connect()
        migrations.create(self.con)

    def __call__(self, kind, text, **settings):
        """Import the text under one file name, and return the last line printed."""
        self.file.write_text(text)
        chosen = Settings(imports=ImportSettings(**settings))
        job = Job(self.con, chosen, self.repositories, check_imports=False, **{kind: [self.file]})
        {"logs": logs, "views": views, "parse_db": parse_db}[kind].land(job)
        self.printed = self.capsys.readouterr().err
        return self.printed.splitlines()[-1]

    def column(self, query):
        return sorted(database.column(self.con, query))

    def held(self):
        return {row["name"]: row["rows"] for row in imports.list_imports(self.con)}


@pytest.fixture
def land(tmp_path, capsys):
    importer = Importer(tmp_path, capsys)
    with importer.con:
        yield importer


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("known"))
    repo.touch("README.md", "src/a.c", "src/b.c", "src/gone.c")
    repo.commit({"src/gone.c": None})
    return Repository.open(repo.path)


def svn(time, *names):
    entries = (
        f'<logentry revision="{number}"><date>{time}</date>'
        f'<paths><path action="A" kind="file">/trunk/{name}</path></paths></logentry>'
        for number, name in enumerate(names, 1)
    )
    return f"<log>{''.join(entries)}</log>"


@pytest.mark.parametrize("other", [("2020-01-01T10:00:00Z", "x.c", "y.c"), ("2020-01-01T10:00:05Z", "a.c", "b.c")])
def test_another_repositorys_log_is_kept_beside_the_first(land, other):
    land("logs", svn("2020-01-01T10:00:00Z", "a.c", "b.c"))
    assert land("logs", svn(*other)) == "export-2: added 2 updates, changed 0, kept 0."
    longer = svn("2020-01-01T10:00:00Z", "a.c", "b.c", "c.c")
    assert land("logs", longer) == "export: added 1 update, changed 0, kept 2."
    assert land.held() == {"export": 3, "export-2": 2}
    with pytest.raises(CoupdateError, match="Name one of: export-2, export"):
        imports.find_import(land.con, str(land.file))


def test_an_older_log_does_not_reopen_an_update(land):
    older = LOG + "U1,a.c,2020-01-01,open\n"
    land("logs", older)
    assert land("logs", LOG + "U1,a.c,2020-01-01,closed\n") == "export: added 0 updates, changed 1, kept 0."
    assert land("logs", older) == "export: added 0 updates, changed 0, kept 1."
    land("logs", LOG + "U2,a.c,2020-03-01,closed\n")
    land("logs", LOG + "U1,a.c,2020-01-01,in review\nU0,b.c,2019-01-01,closed\n")
    assert land.column("select status from raw.updates") == ["closed"] * 3
    assert land.held() == {"export": 3}


def test_next_months_views_add_to_last_months(land):
    january = VIEWS + "ann,2020-01-05 10:00,a.c\nann,2020-01-31 10:00,b.c\n"
    february = VIEWS + "ann,2020-01-31 10:00,b.c\nann,2020-02-05 10:00,a.c\n"
    land("views", january)
    assert land("views", february) == "export: added 1 view, changed 0, kept 2."
    assert land("views", january) == "export: added 0 views, changed 0, kept 3."
    assert land.held() == {"export": 3}
    land("views", january, time_zone="Europe/Paris")
    assert land.column("select hour(viewed_at) from raw.views") == [9, 9, 10]


def test_a_parse_database_replaces_only_what_it_tells_anew(land):
    land("parse_db", "file,name,kind\na.c,old,routine\nb.c,other,data\n")
    assert land("parse_db", "file,comment\na.c,Rings\n") == "export: added 1 row, changed 0, kept 2."
    assert land("parse_db", "file,name,kind\na.c,new,type\n") == "export: added 1 row, changed 0, kept 2, removed 1."
    told = "from raw.blob_paths join raw.blob_symbols using (blob_key) left join raw.blob_comments using (blob_key)"
    assert land.column(f"select concat_ws(' ', path, name, comment) {told}") == ["a.c new Rings", "b.c other"]
    assert land.held() == {"export": 3}


def tags(*rows):
    return "\n".join(json.dumps({"_type": "tag", "path": "a.rb", **row}) for row in rows)


def test_a_tag_without_a_name_or_kind_is_pointed_out(land):
    good = {"name": "dial", "kind": "method"}
    with pytest.raises(CoupdateError, match="2, column 'kind'"):
        land("parse_db", tags(good, {"name": "ring"}))
    with pytest.raises(CoupdateError, match="its tags have no name"):
        land("parse_db", tags({"kind": "method"}))
    land("parse_db", tags(good, {"name": " ", "kind": "method"}))
    assert "left out 1 tag(s) without a name" in land.printed


def log_of(*paths):
    return LOG + "".join(f"U1,{path},2020-01-01,\n" for path in paths)


def views_of(*paths):
    return VIEWS + "".join(f"ann,2020-01-01,{path}\n" for path in paths)


@pytest.mark.parametrize(("kind", "write"), [("logs", log_of), ("views", views_of)])
def test_a_file_about_another_project_is_refused(land, repository, kind, write):
    land.repositories = Repositories([repository])
    with pytest.raises(CoupdateError, match=r"none of its files, such as 'other/README\.md', is in the history"):
        land(kind, write("other/README.md", "other/x.py", "other/y.py"))
    assert land.held() == {}


@pytest.mark.parametrize(
    ("kind", "write", "table"), [("logs", log_of, "raw.changes"), ("views", views_of, "raw.views")]
)
@pytest.mark.parametrize("folder", ["src/", "", "shop/src/", "/home/ann/shop/src/", "C:\\shop\\src\\"])
def test_paths_from_another_folder_are_found_even_if_deleted(land, repository, kind, write, table, folder):
    land.repositories = Repositories([repository])
    land(kind, write(f"{folder}gone.c", f"{folder}new.c"))
    assert land.column(f"select path from {table}") == ["src/gone.c", "src/new.c"]


def test_each_viewer_may_have_a_folder_of_their_own(land, repository):
    land.repositories = Repositories([repository])
    land("views", VIEWS + "ann,2020-01-01,/home/ann/shop/src/a.c\nbo,2020-01-01,D:/work/src/b.c\n")
    assert land.column("select path from raw.views") == ["src/a.c", "src/b.c"]
