"""The copy of a warehouse that a writer changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from coupdate.settings import Settings
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection
from coupdate.warehouse.record import Record, read_record

FILE_NAME = "warehouse.duckdb"


@dataclass
class Draft:
    folder: Path  # inside the warehouse's folder
    settings: Settings
    # Set it after deleting rows that must not be found again. DuckDB leaves their bytes in the file.
    has_forgotten: bool = False
    _open: Connection | None = field(default=None, init=False)

    @property
    def file(self) -> Path:
        return self.folder / FILE_NAME

    @property
    def warehouse_folder(self) -> Path:
        return self.folder.parent

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        """The file stays open between connections, since opening and saving it each take a while."""
        if self._open is None:
            config = {"memory_limit": self.settings.engine.memory_limit, "temp_directory": str(self.folder / "spill")}
            self._open = database.connect(self.file, is_copy=True, config=config)
        with database.beside(self._open) as con:
            yield con

    def save(self) -> None:
        """Write out all changes and close the file, so that another program can open it."""
        if self._open:
            self._open.execute("checkpoint warehouse")  # closing does this too, but says nothing when the disk is full
        self.close()

    def close(self) -> None:
        if self._open:
            self._open.close()
        self._open = None

    def record(self) -> Record | None:
        with self.connect() as con:
            return read_record(con)

    def rewrite(self) -> None:
        """Move the live rows to a new file, which holds nothing else and has today's storage version."""
        self.save()
        earlier = self.file.rename(self.folder / "earlier.duckdb")
        with self.connect() as con:
            database.attach(con, earlier, "earlier", read_only=True)
            con.execute("copy from database earlier to warehouse")
        self.save()
        earlier.unlink()
