"""A warehouse that is open for questions."""

from contextlib import ExitStack
from functools import cached_property

from coupdate.ranking.answering.answer import Answerer
from coupdate.ranking.answering.present import Present
from coupdate.ranking.broken.pictures import Picture, held_pictures
from coupdate.ranking.places.finder import Finder
from coupdate.sources.roles import Roles, held_roles
from coupdate.warehouse.record import read_record
from coupdate.warehouse.store import Warehouse


class Session:
    """Opening the file, loading the model and catching up with the tree each take longer than an answer."""

    def __init__(self, warehouse: Warehouse, *, small: bool) -> None:
        self.warehouse, self.is_small = warehouse, small
        self._version = warehouse.version()
        with ExitStack() as stack:
            self.con = stack.enter_context(warehouse.read(small=small))
            self.record = read_record(self.con)
            self._reading = stack.pop_all()

    @property
    def is_current(self) -> bool:
        """False once a build has replaced the file, or someone has deleted it."""
        return self._version == self.warehouse.version()

    @cached_property
    def answerer(self) -> Answerer:
        return Answerer(self.con)

    @cached_property
    def roles(self) -> Roles:
        return held_roles(self.con)

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.answerer)

    @cached_property
    def present(self) -> Present:
        heads = self.record.heads if self.record else {}
        return Present(self.con, heads, self.answerer.as_of, self.warehouse.parsed_blobs)

    def pictures(self) -> dict[str, Picture]:
        return held_pictures(self.con, self.record)

    def close(self) -> None:
        self._reading.close()
