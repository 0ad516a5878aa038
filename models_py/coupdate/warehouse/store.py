"""A warehouse's folder. Readers open the current file; a writer changes a copy and renames it into place."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from coupdate.errors import CoupdateError
from coupdate.git import Repositories, Repository
from coupdate.progress import note
from coupdate.settings import Settings
from coupdate.settings.joint import load_joint_settings
from coupdate.warehouse import checkouts, database, links, migrations
from coupdate.warehouse.database import Connection, Params
from coupdate.warehouse.draft import FILE_NAME, Draft
from coupdate.warehouse.locks import try_lock
from coupdate.warehouse.migrations import FORMAT
from coupdate.warehouse.record import Record, read_record
from coupdate.warehouse.trust import refuse_if_cloned

if TYPE_CHECKING:
    import polars as pl

DEFAULT_FOLDER = ".coupdate"
# What commands work out from the rows and keep beside them: an experiment's examples, Data Docs and dbt's artefacts.
# Format 1 also kept a second warehouse for `check`.
_BY_PRODUCTS = ("warehouse.study", "data_docs", "warehouse.dbt", "warehouse.base")
_SECONDS_A_TURN = 1  # of waiting for the lock

# The caller does all the work. With under three threads, DuckDB would start each hash table at 2 MiB.
_FOR_SMALL_QUERIES = {"threads": "3", "external_threads": "3"}


class Warehouse:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.file = self.folder / FILE_NAME
        self.parsed_blobs = self.folder / "warehouse.parsed"  # files that questions met and no build has read
        self._trusted: tuple[int, ...] | None = None
        self.wanted_marker = self.folder / "warehouse.lock.wanted"  # a writer waits, so a background build must end
        self._lock_file = self.folder / "warehouse.lock"
        self._draft_folder = self.folder / "warehouse.draft"

    @classmethod
    def locate(
        cls, folder: "Warehouse | Path | str | None" = None, start: Path | None = None, around: Repository | None = None
    ) -> "Warehouse":
        """The named warehouse, or else that of the repository that is `around` or holds `start`.

        That is the one which it shares with other repositories, if any, or else `.coupdate` at its root.
        """
        if isinstance(folder, Warehouse):
            return folder
        if folder is not None:
            return cls(Path(folder))
        start = start or Path.cwd()
        repository = around or Repository.find(start)
        for shared in map(cls, links.linked_folders(repository) if repository else ()):
            record = shared.record()
            if repository and record and record.is_joint and checkouts.recognise(shared.folder, record, repository):
                return shared
        return cls((repository.root if repository else start) / DEFAULT_FOLDER)

    def exists(self) -> bool:
        return self.file.is_file()

    def version(self) -> tuple[int, ...]:
        """Changes whenever the file is replaced or deleted."""
        try:
            found = self.file.stat()
        except OSError:
            return ()
        return found.st_ino, found.st_mtime_ns, found.st_size

    def is_being_written(self) -> bool:
        with try_lock(self._lock_file) as is_held:
            return not is_held

    def require(self) -> None:
        if not self.exists():
            raise self._absent()

    @contextmanager
    def read(self, *, small: bool = False) -> Iterator[Connection]:
        """A read-only connection that can touch no other file. Keep it short: it does not see a later build.

        `small` suits queries of many steps and few rows, such as one question's.
        """
        self.require()
        self.refuse_if_cloned()
        spill = Path(tempfile.gettempdir(), f"coupdate-{os.urandom(8).hex()}")  # DuckDB makes and removes it
        config = {"temp_directory": str(spill)} | (_FOR_SMALL_QUERIES if small else {})
        try:
            con = database.connect(self.file, read_only=True, config=config)
        except duckdb.Error as error:
            raise self._unreadable(error) from None
        with con:
            self._check_format(con)
            con.execute("set enable_external_access = false")
            with self.explaining_damage():
                yield con

    @contextmanager
    def explaining_damage(self) -> Iterator[None]:
        try:
            yield
        except (duckdb.IOException, duckdb.SerializationException, duckdb.FatalException) as error:
            raise self._unreadable(error) from None

    def rows(self, sql: str, params: Params = None) -> list[dict[str, Any]]:
        with self.read() as con:
            return database.rows(con, sql, params)

    def frame(self, sql: str, params: Params = None) -> "pl.DataFrame":
        with self.read() as con:
            frame: pl.DataFrame = con.sql(sql, params=params).pl()
        return frame

    def record(self) -> Record | None:
        """What the last build recorded; None before the first."""
        if not self.exists():
            return None
        with self.read() as con:
            return read_record(con)

    def required_record(self) -> Record:
        if record := self.record():
            return record
        raise self._absent()

    def home(self, record: Record | None = None) -> Path:
        """The folder that it was or will be built from, which holds its `coupdate.toml`."""
        if record := record or self.record():
            return (self.folder.resolve() / record.home).resolve()
        repository = Repository.find(Path.cwd())
        return repository.root if repository else Path.cwd()

    def repositories(self, record: Record | None = None) -> Repositories:
        """The repositories that it was built from, but for those that have gone."""
        record = record or self.record()
        return checkouts.find_all(self.folder, record) if record else Repositories()

    def settings(self) -> Settings:
        record = self.record()
        return load_joint_settings(
            self.home(record), self.repositories(record).roots if record and record.is_joint else {}
        )

    @contextmanager
    def write(self, settings: Settings | None = None) -> Iterator[Draft]:
        """Wait for other writers, then give a copy that replaces the warehouse if the block succeeds."""
        with self._lock():
            draft = Draft(self._draft_folder, settings or self.settings())
            shutil.rmtree(draft.folder, ignore_errors=True)  # what a killed build left
            try:
                self._start(draft)
                yield draft
                if draft.file.with_suffix(".duckdb.wal").exists():
                    with draft.connect():  # folds in the log that dbt left
                        pass
                draft.save()
                if draft.has_forgotten:
                    draft.rewrite()
                    for name in _BY_PRODUCTS:
                        shutil.rmtree(self.folder / name, ignore_errors=True)
                with draft.file.open("rb+") as written:
                    os.fsync(written.fileno())
                draft.file.replace(self.file)
            except duckdb.OutOfMemoryException as error:
                raise CoupdateError(
                    f"The warehouse in {self.folder} is unchanged, because {draft.settings.engine.memory_limit} of "
                    "memory is too little even with spilling. Raise engine.memory_limit in coupdate.toml."
                ) from error
            except (OSError, duckdb.OperationalError, duckdb.FatalException) as error:
                raise CoupdateError(f"The warehouse in {self.folder} is unchanged, because: {error}") from error
            finally:
                draft.close()
                shutil.rmtree(draft.folder, ignore_errors=True)

    def drop_leftovers(self) -> None:
        """Delete what questions and killed builds have left. It may be of commits that have since been purged."""
        shutil.rmtree(self.parsed_blobs, ignore_errors=True)
        if self._draft_folder.exists():
            with try_lock(self._lock_file) as is_held:
                if is_held:
                    shutil.rmtree(self._draft_folder, ignore_errors=True)

    def _start(self, draft: Draft) -> None:
        draft.folder.mkdir()
        log = self.file.with_suffix(".duckdb.wal")
        if not self.exists():
            log.unlink(missing_ok=True)
            with draft.connect() as con:
                migrations.create(con)
            return
        with self.read() as con:
            found = migrations.format_of(con)
        if log.exists():
            # Plain dbt writes in place, and was killed. Its log would not fit the file that replaces this one.
            with database.connect(self.file, read_only=False) as con:
                con.execute("checkpoint warehouse")
        shutil.copyfile(self.file, draft.file)
        if found < FORMAT:
            with draft.connect() as con:
                migrations.migrate(con)
            draft.rewrite()
            draft.has_forgotten = True  # format 1 dropped purged commits and left their text behind

    @contextmanager
    def _lock(self) -> Iterator[None]:
        self.refuse_if_cloned()
        self.folder.mkdir(parents=True, exist_ok=True)
        if not any(self.folder.iterdir()):  # never hide a folder that holds a user's own files
            (self.folder / ".gitignore").write_text("*\n")
        for turn in count():
            with try_lock(self._lock_file, _SECONDS_A_TURN if turn else 0) as is_held:
                if is_held:
                    self.wanted_marker.unlink(missing_ok=True)
                    yield
                    return
            self.wanted_marker.touch()
            if turn == 1:  # a background build would have given way by now
                note("Waiting for another build of this warehouse.")

    def refuse_if_cloned(self) -> None:
        if self._trusted != (version := self.version()):  # a pull may have brought a file since we last looked
            refuse_if_cloned(self.folder)
            self._trusted = version

    def _check_format(self, con: Connection) -> None:
        try:
            found = migrations.format_of(con)
        except (duckdb.Error, KeyError, ValueError) as error:
            raise self._unreadable(error) from None
        if found > FORMAT:
            raise CoupdateError(
                f"A newer coupdate wrote {self.file} (format {found}; this one reads up to {FORMAT}). Upgrade coupdate."
            )

    def _absent(self) -> CoupdateError:
        return CoupdateError(f"There is no warehouse in {self.folder}. Run `coupdate build` first.")

    def _unreadable(self, error: Exception) -> CoupdateError:
        cause = str(error).splitlines()[0]
        if "lock" in cause.lower().split():
            return CoupdateError(f"Another program has {self.file} open for writing. Close it, and try again.")
        return CoupdateError(
            f"{self.file} is damaged or is not a coupdate warehouse ({cause}). "
            "Move it away, run `coupdate build`, and import any exports again."
        )
