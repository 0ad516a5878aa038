"""Creates or refreshes a warehouse, unless it is up to date."""

from collections.abc import Sequence

from coupdate import diagrams
from coupdate.digests import code_digest, digest
from coupdate.git import Repository
from coupdate.pipeline import analyst
from coupdate.pipeline.origin import Origin, find_origin
from coupdate.pipeline.plan import State, plan_build
from coupdate.pipeline.request import Request
from coupdate.settings import Settings, load_settings
from coupdate.warehouse.record import Record
from coupdate.warehouse.store import Warehouse


def refresh(store: Warehouse, request: Request, named: Sequence[Repository] = (), *, is_named: bool = True) -> bool:
    """Bring the warehouse up to date as far as the request asks. False if it already was.

    With no repositories `named`, `find_origin` chooses; `is_named` says whether the user named the warehouse.
    """
    record = store.record()
    store.drop_leftovers()
    origin = find_origin(store, record, request, named, is_named=is_named)
    settings = load_settings(origin.home)
    state = _state(store, record, request, origin, settings)
    if not plan_build(request, record, state):
        return False

    from coupdate.pipeline.steps import carry_out

    with store.write(settings) as draft:
        if (latest := draft.record()) != record:  # the build that we waited for may have done our work
            record, state = latest, _state(store, latest, request, origin, settings)
        if plan := plan_build(request, record, state):
            carry_out(plan, request, draft, origin, state, record)
    return True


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
