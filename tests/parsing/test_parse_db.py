import gzip
import shutil
import subprocess

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from parsing_jobs import land, tuples

from coupdate.errors import CoupdateError
from coupdate.pipeline import compiled
from coupdate.sources import imports
from coupdate.sources.alignment import Shift, find_shift
from coupdate.sources.parse_db import ctags, landing
from damage import damaged
from repos import amend_record, build

SYMBOLS = (
    "file,name,kind,role\nsrc/call.mod,Dial,procedure,\nsrc/call.mod,Line,type,reference\nsrc/line.mod,Line,type,use\n"
)
TAGS = """{"_type": "ptag", "name": "JSON_OUTPUT_VERSION", "path": "0.0", "pattern": "in development"}
{"_type": "tag", "name": "dial", "path": "a.cr", "pattern": "/^def dial$/", "file": true, "kind": "method"}
{"_type": "tag", "name": "hang_up", "path": "a.cr", "pattern": "/^def hang_up$/", "kind": "method", "roles": "def"}
{"_type": "tag", "name": "Usage", "path": "a.cr", "pattern": "/^# Usage$/", "kind": "chapter", "roles": "def"}
"""
FACTS = "file,caller,callee,included,comment,count\na.c,main,dial,,,2\na.c,,,lib/b.h,,\na.c,,,,Rings,\n"
OWN_SYMBOLS = "select path, name, kind, role from int_blob_paths inner join int_blob_symbols using (blob_key)"


def derived(warehouse):
    with warehouse.write() as draft, draft.connect() as con:
        compiled.create(con, compiled.with_ancestors(["int_blob_symbols"]))
    return warehouse


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def test_tables_beside_a_log_give_attributes_and_outlive_their_files(tmp_path):
    updates = "".join(f"1,src/{name},2020-01-01\n" for name in ("call.mod", "line.mod", "line.def"))
    log = write(tmp_path / "log.csv", "update,file,time\n" + updates)
    folder = write(tmp_path / "db" / "symbols.csv", SYMBOLS).parent
    write(folder / "README.txt", "Exported on Monday.")
    write(folder / "includes.tsv", "File\tIncluded file\nsrc\\call.mod\tline.def\nsrc\\line.mod\tsrc\\line.def\n")
    write(folder / "comments.jsonl.gz", gzip.compress(b'{"file": "src/call.mod", "comment": "Rings the far end"}\n'))
    calls = tmp_path / "calls.parquet"
    files = ["C:/build/src/call.mod", "C:/build/src/line.mod"]
    pl.DataFrame({"file": files, "caller": ["Dial", "Seize"], "callee": ["Seize", "Dial"]}).write_parquet(calls)

    warehouse = build(warehouse=tmp_path / "w", logs=[log], parse_db=[folder, calls], learn=False)
    shutil.rmtree(folder)
    with warehouse.write() as draft, draft.connect() as con:
        amend_record(con, inputs="")
    build(warehouse=warehouse, learn=False)
    assert warehouse.rows("""
        select shared_includes, shared_types, direct_referred_defined, defined_direct_referred, shared_fsrrg_nodes
        from pair_features where first_file = 'src/call.mod' and second_file = 'src/line.mod'
    """) == [
        {
            "shared_includes": 1,
            "shared_types": 1,
            "direct_referred_defined": 1,
            "defined_direct_referred": 1,
            "shared_fsrrg_nodes": 2,
        }
    ]
    assert tuples(warehouse, "select comment from int_file_comments") == {("Rings the far end",)}

    with warehouse.write() as draft, draft.connect() as con:
        imports.remove(con, "db")
    assert {name for _, name, _, _ in tuples(derived(land(warehouse.folder)), OWN_SYMBOLS)} == {"Dial", "Seize"}
    with warehouse.write() as draft, draft.connect() as con:
        imports.remove(con, "calls.parquet")
    assert not land(warehouse.folder).rows(
        "select blob_key from raw.blobs union all select blob_key from raw.blob_terms"
    )


@pytest.mark.skipif(not shutil.which("ctags"), reason="needs Universal Ctags")
def test_real_ctags_output_describes_the_languages_that_we_do_not_parse(repo, tmp_path):
    repo.commit(
        {
            "lib/phone.cr": "require_relative 'line'\nclass Phone\n  def dial\n    Line.new.seize\n  end\nend\n",
            "lib/line.cr": "class Line\n  def seize\n  end\nend\n",
            "lib/tool.py": "class Tool:\n    def run(self): ...\n",
            "README.md": "# Line\n",
        }
    )
    program, *options = ctags.COMMAND.split()  # Crystal is written as Ruby is
    subprocess.run([program, "--map-Ruby=+.cr", *options], cwd=repo.path / "lib", check=True)
    warehouse = build(repo.path, parse_db=[repo.path / "lib" / "tags.json"], learn=False)
    assert tuples(warehouse, OWN_SYMBOLS) == {
        ("lib/phone.cr", "Phone", "type", "definition"),
        ("lib/phone.cr", "dial", "routine", "definition"),
        ("lib/phone.cr", "Line", "type", "reference"),
        ("lib/phone.cr", "seize", "routine", "reference"),
        ("lib/line.cr", "Line", "type", "definition"),
        ("lib/line.cr", "seize", "routine", "definition"),
        ("lib/tool.py", "Tool", "type", "definition"),
        ("lib/tool.py", "run", "routine", "definition"),
    }
    assert tuples(
        warehouse,
        "select first_file, second_file, defined_direct_referred from pair_features where directly_includes_me",
    ) == {("lib/line.cr", "lib/phone.cr", 1)}


def test_an_old_version_does_not_learn_of_later_routines(repo, tmp_path):
    old = repo.commit({"a.cr": "def dial\nend\n"})
    repo.commit({"a.cr": "def dial\nend\ndef hang_up\nend\n"})
    land(tmp_path / "w", repo.path, [old, "HEAD"], [write(tmp_path / "tags.json", TAGS)])
    warehouse = derived(land(tmp_path / "w", repo.path, [old, "HEAD"]))
    assert warehouse.rows("""
        select lines, list(name order by name) as names from raw.blobs inner join int_blob_symbols using (blob_key)
        where blob_id is not null group by lines order by lines
    """) == [{"lines": 2, "names": ["dial"]}, {"lines": 4, "names": ["dial", "hang_up"]}]


def test_tables_add_to_a_parsed_file_and_a_later_export_replaces_them(repo, tmp_path):
    repo.commit({"a.c": "int known;"})
    table = write(tmp_path / "db.csv", "file,name,kind\na.c,known,data\na.c,by_macro,routine\n")
    query = "select name from (" + OWN_SYMBOLS + ") order by name"
    assert derived(land(tmp_path / "w", repo.path, imports=[table])).rows(query) == [
        {"name": "by_macro"},
        {"name": "known"},
    ]
    write(table, "file,name,kind\na.c,other,routine\n")
    assert derived(land(tmp_path / "w", repo.path, imports=[table])).rows(query) == [
        {"name": "known"},
        {"name": "other"},
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("file,name,kind\na.c,x,widget\n", "line 2, column 'kind': 'widget' is not routine, type or data"),
        ("file,name\na.c,x\n", "column 'kind': an empty cell is not routine"),
        ("file,name,kind,role\na.c,x,data,owner\n", "'owner' is not definition"),
        ("file,name,kind,count\na.c,x,data,-1\n", "'-1' is not a whole number"),
        ("file,caller,callee\n,f,g\n", "column 'file': an empty cell"),
        ("file,size\na.c,3\n", "is no table of a parse database"),
        ("name,kind\nx,data\n", "has no column 'file'"),
        ("file,name,kind\n", "holds no symbols"),
        ("file,name,kind\nother.f,x,data\n", "none of its files, such as 'other.f', is in the history"),
        ("!_TAG_FILE_FORMAT\t2\nmain\ta.c\t1\n", "--output-format=json"),
        ('{"_type": "tag", "name": "x", "path": "a.c"}\n', "its tags have no kind"),
    ],
)
def test_a_bad_file_gets_a_message_and_leaves_no_warehouse(repo, tmp_path, content, message):
    repo.commit({"a.c": ""})
    with pytest.raises(CoupdateError, match=message):
        land(tmp_path / "w", repo.path, imports=[write(tmp_path / "db.csv", content)])
    assert not (tmp_path / "w" / "warehouse.duckdb").exists()


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        (["src/a.c", "b.c"], Shift()),
        (["/home/me/p/src/a.c", "/home/me/p/b.c", "/usr/include/b.c"], Shift("/home/me/p/", "")),
        (["a.c", "util/b.c"], Shift("", "src/")),
        (["elsewhere.c"], Shift()),
    ],
)
def test_paths_are_shifted_to_where_most_are_known(paths, expected):
    assert find_shift(paths, {"src/a.c", "src/util/b.c", "b.c"}) == expected


@given(st.sampled_from([SYMBOLS, TAGS, FACTS]).flatmap(damaged))
def test_a_damaged_file_gives_rows_or_a_message(tmp_path_factory, content):
    path = write(tmp_path_factory.getbasetemp() / "damaged-parse-db", content)
    try:
        format, facts = landing._read(landing.open_export(path))
    except CoupdateError as error:
        assert str(path) in str(error)
    else:
        assert set(landing._as_raw(facts, Shift(), format, 1)["raw.blob_symbols"]["kind"]) <= {
            "routine",
            "type",
            "data",
        }
