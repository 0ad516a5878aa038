"""Creates or refreshes a warehouse, unless it is up to date."""

from coupdate import diagrams
from coupdate.digests import code_digest, digest
from coupdate.git import Repository
from coupdate.pipeline import analyst, members
from coupdate.pipeline.origin import Origin, find_origin
from coupdate.pipeline.plan import State, plan_build
from coupdate.pipeline.request import Request
from coupdate.settings import Settings
from coupdate.warehouse.record import Record
from coupdate.warehouse.store import Warehouse


def refresh(store: Warehouse, request: Request, repository: Repository | None = None, *, is_named: bool = True) -> bool:
    """Bring the warehouse up to date as far as the request asks. False if it already was.

    `find_origin` chooses the repositories; `is_named` says whether the user named the warehouse.
    """
    record = store.record()
    store.drop_leftovers()
    origin = find_origin(store, record, request, repository, is_named=is_named)
    settings = origin.settings()
    state = _state(store, record, request, origin, settings)
    if is_due := plan_build(request, record, state) is not None:
        members.refuse_to_strand_imports(store, record, request, origin.repositories)
        _build(store, record, request, origin, settings, state)
    if request.repositories or (is_due and record and record.repositories and _has_moved(store, record, origin)):
        members.settle(store, record, origin.repositories)
    return is_due


def _has_moved(store: Warehouse, record: Record, origin: Origin) -> bool:
    return [held.places for held in record.repositories] != [held.places for held in origin.remembered(store.folder)]


def _build(
    store: Warehouse, record: Record | None, request: Request, origin: Origin, settings: Settings, state: State
) -> None:
    from coupdate.pipeline.steps import carry_out

    with store.write(settings) as draft:
        if (latest := draft.record()) != record:  # the build that we waited for may have done our work
            record, state = latest, _state(store, latest, request, origin, settings)
        if plan := plan_build(request, record, state):
            carry_out(plan, request, draft, origin, state, record)


def upgrade(store: Warehouse) -> None:
    """Derive an earlier release's tables again from the rows that it holds, so that its sources need not be there."""
    from coupdate.pipeline.steps import derive_again

    with store.write() as draft:
        if (record := draft.record()) and record.is_outdated:
            derive_again(draft, record)


def _state(store: Warehouse, record: Record | None, request: Request, origin: Origin, settings: Settings) -> State:
    models = ours = analyst.digest(analyst.OURS)
    # A build that leaves the analyst's project alone keeps the seeds that it last gave, and so learns the same.
    theirs = record.analyst_models if record and record.analyst else ""
    if record and record.analyst and request.runs_analyst:
        models = theirs = analyst.digest(analyst.registered(store.folder, record))
    method = digest(origin.fingerprint(), settings.shaping_digest(), ours, theirs, code_digest())
    place = origin.way_home(store.folder), origin.remembered(store.folder), settings.groups_digest()
    return State(models, method, digest(method, place, diagrams.model_version(settings, origin.home)), theirs)
