import os
import subprocess
import sys
from pathlib import Path

from parsing_jobs import land, tuples

from coupdate.sources.parsing import blobs, landing, workers

STATES = "select path, state from raw.blob_paths inner join raw.blobs using (blob_key)"
NAMES = "select name from raw.blob_symbols"


def test_a_blob_is_read_once_a_language_and_forgotten_when_unused(repo, tmp_path, monkeypatch):
    read = []
    monkeypatch.setattr(workers, "read_blobs", lambda batch: read.extend(batch) or blobs.read_blobs(batch))
    first = repo.commit({"a.c": "int a;", "copy.c": "int a;", "a.txt": "int a;", "b.c": "int old;"})
    land(tmp_path / "w", repo.path)
    assert sorted(blob.language for blob in read) == ["c", "c", "plain"]

    read.clear()
    repo.commit({"b.c": "int new;"})
    assert tuples(land(tmp_path / "w", repo.path, [first, "HEAD"]), NAMES) == {("a",), ("old",), ("new",)}
    warehouse = land(tmp_path / "w", repo.path)
    assert [blob.content for blob in read] == [b"int new;"]
    assert tuples(warehouse, NAMES) == {("a",), ("new",)}
    assert not warehouse.rows("select * from raw.blob_terms where term = 'old'")


def test_links_and_submodules_are_not_read_and_odd_files_have_a_state(repo, tmp_path):
    (repo.path / "link.c").symlink_to("a.c")
    commit = repo.commit({"a.c": "int a;", "big.c": "int a;\n" * 300_000, "lost.c": "int lost;", "logo.png": b"\0\1"})
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{commit},module.c")
    repo.git("commit", "-m", "add a submodule")
    lost = repo.git("rev-parse", "HEAD:lost.c")
    (repo.path / ".git" / "objects" / lost[:2] / lost[2:]).unlink()
    others = {("a.c", "parsed"), ("big.c", "huge"), ("logo.png", "binary")}
    assert tuples(land(tmp_path / "w", repo.path), STATES) == others | {("lost.c", "missing")}

    repo.git("hash-object", "-w", "lost.c")
    assert tuples(land(tmp_path / "w", repo.path), STATES) == others | {("lost.c", "parsed")}


def test_a_new_reader_reads_again(repo, tmp_path, monkeypatch):
    repo.commit({"a.c": "int a;"})
    land(tmp_path / "w", repo.path)
    monkeypatch.setattr(landing, "reader_of", lambda _: "newer")
    warehouse = land(tmp_path / "w", repo.path)
    assert warehouse.rows("select reader, name from raw.blobs inner join raw.blob_symbols using (blob_key)") == [
        {"reader": "newer", "name": "a"}
    ]


def test_workers_serve_a_script_that_has_no_main_guard(repo, tmp_path):
    repo.commit({f"f{n}.c": f"void f{n}(void) {{ f{n + 1}(); }}" for n in range(30)})
    script = tmp_path / "script.py"
    script.write_text(f"""
import sys
from pathlib import Path
sys.path.insert(0, {str(Path(__file__).parent)!r})
import loky, parsing_jobs
from coupdate.sources.parsing import landing, workers
print("started")
loky.cpu_count, workers.BYTES_PER_WORKER, landing.BATCH_BLOBS = lambda: 2, 1, 4
parsing_jobs.land(Path("w"), Path({str(repo.path)!r}))
""")
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("started\n", "")
    calls = tuples(land(tmp_path / "w", repo.path), "select caller, callee from raw.blob_calls")
    assert calls == {(f"f{n}", f"f{n + 1}") for n in range(30)}


def test_a_worker_that_dies_costs_only_some_symbols(capsys, monkeypatch):
    monkeypatch.setattr("loky.cpu_count", lambda: 2)

    class Fatal(bytes):
        def __reduce__(self):
            return os._exit, (1,)

    batches = [[blobs.Blob(key, "c", 6, Fatal(b"int a;") if key == 0 else b"int b;")] for key in range(8)]
    states = {}
    for rows in workers.read_batches(batches, 2 * workers.BYTES_PER_WORKER):
        states |= dict(zip(rows.tables["blobs"]["blob_key"], rows.tables["blobs"]["state"], strict=True))
    assert (sorted(states), states[0], states[7]) == (list(range(8)), "text", "parsed")
    assert "read as plain text" in capsys.readouterr().err
