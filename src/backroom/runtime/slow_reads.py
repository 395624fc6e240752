"""Reads that grow with all that a player has, such as his season or his export."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from backroom.runtime.turns import Turns
from backroom.store.database import Database

P = ParamSpec("P")
T = TypeVar("T")


class SlowReads:
    """Askers take turns at one of the database's readers, and tables keep the rest."""

    def __init__(self, database: Database) -> None:
        self._turns = Turns([database])

    async def read(
        self, asker: str, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._turns.take(asker, lambda database: database.read(work, *args, **kwargs))
