"""An analyst's own dbt project, which takes ours as a local package."""

import hashlib
import os
import shutil
from functools import cache
from pathlib import Path

import msgspec

from coupdate.bundled import bundled
from coupdate.errors import CoupdateError
from coupdate.warehouse.record import AnalystProject, Record, write_record
from coupdate.warehouse.store import Warehouse

OURS = bundled("dbt_project")

_PACKAGE = "coupdate_package"
_NOT_SOURCE = ("target", "logs", "dbt_packages", _PACKAGE)
_STARTER = Path(__file__).with_name("starter")


def start_project(warehouse: Warehouse, folder: Path) -> bool:
    """Register the folder's project, so that builds run it. True when a starter had to be written first."""
    warehouse.require()
    is_new = not (folder / "dbt_project.yml").is_file()
    if is_new:
        if folder.exists() and any(folder.iterdir()):
            raise CoupdateError(f"{folder} holds other files and no dbt project. Name a new or empty folder.")
        shutil.copytree(_STARTER, folder, dirs_exist_ok=True)
        (folder / "seeds").mkdir()
        (folder / ".gitignore").write_text("".join(f"/{name}/\n" for name in _NOT_SOURCE))
        location = Path(os.path.relpath(warehouse.folder, folder)).as_posix().encode("unicode_escape").decode()
        profiles = (OURS / "profiles.yml").read_text().replace("../.coupdate", location.replace("'", "\\'"))
        (folder / "profiles.yml").write_text(profiles)
    project = os.path.relpath(folder.resolve(), warehouse.folder.resolve())
    prepared(warehouse.folder, _register(warehouse, AnalystProject(project, _identity(warehouse.folder))))
    return is_new


def forget_project(warehouse: Warehouse) -> None:
    warehouse.require()
    _register(warehouse, None)


def _register(warehouse: Warehouse, project: AnalystProject | None) -> Record:
    with warehouse.write() as draft, draft.connect() as con:
        record = msgspec.structs.replace(warehouse.required_record(), analyst=project)
        write_record(con, record)
    return record


def registered(warehouse_folder: Path, record: Record | None) -> Path:
    """The project that builds run: the analyst's if there is one, else ours."""
    if not (record and record.analyst):
        return OURS
    project = (warehouse_folder.resolve() / record.analyst.path).resolve()
    if record.analyst.registered_in != _identity(warehouse_folder):
        raise CoupdateError(
            f"This is a copy of a warehouse that ran the dbt project in {project}. If you trust that project, "
            "register it again with `coupdate init-dbt DIR`; or else run `coupdate init-dbt --forget`."
        )
    if not (project / "dbt_project.yml").is_file():
        raise CoupdateError(
            f"This warehouse's dbt project is no longer in {project}. Name its new place with "
            "`coupdate init-dbt DIR`, or go on without it with `coupdate init-dbt --forget`."
        )
    return project


def _identity(warehouse_folder: Path) -> str:
    """Survives a move, but not a copy: a warehouse that came in an archive cannot name code to run."""
    return str(warehouse_folder.stat().st_ino)


def replaced_seeds(warehouse_folder: Path, record: Record | None) -> set[str]:
    """The names of the analyst's seeds. Nothing of the project is read or run, so it need not be trusted."""
    if not (record and record.analyst):
        return set()
    return {seed.stem for seed in (warehouse_folder.resolve() / record.analyst.path / "seeds").rglob("*.csv")}


def prepared(warehouse_folder: Path, record: Record | None) -> Path:
    """The project to run. An analyst's gets today's copy of ours, less the seeds that it replaces."""
    project = registered(warehouse_folder, record)
    if project != OURS:
        replaced = {f"{name}.csv" for name in replaced_seeds(warehouse_folder, record)}
        for copy in (project / _PACKAGE, project / "dbt_packages" / "coupdate"):
            if copy.is_symlink():  # as `dbt deps` leaves it
                continue
            shutil.rmtree(copy, ignore_errors=True)
            for file in source_files(OURS):
                if file.name not in replaced:
                    target = copy / file.relative_to(OURS)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, target)
    return project


def digest(project: Path) -> str:
    """Changes whenever a model, macro or seed of the project, or of ours, does."""
    return _our_digest() if project == OURS else _our_digest() + _digest_of(project)


@cache
def _our_digest() -> str:
    return _digest_of(OURS)


def _digest_of(root: Path) -> str:
    found = hashlib.sha256()
    for file in source_files(root):
        # git may have checked the files out with other line ends.
        found.update(os.fsencode(file.relative_to(root).as_posix()) + file.read_bytes().replace(b"\r\n", b"\n"))
    return found.hexdigest()


def source_files(project: Path) -> list[Path]:
    tops = (top for top in project.iterdir() if top.name not in _NOT_SOURCE and not top.name.startswith("."))
    files = (file for top in tops for file in (top.rglob("*") if top.is_dir() else [top]))
    return sorted(file for file in files if file.suffix in (".sql", ".yml", ".yaml", ".csv", ".py", ".md"))
