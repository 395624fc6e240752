"""How a feature joins the transaction that saves an action, without the runtime knowing of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from backroom.core.stakes import RakeSchedule
from backroom.runtime.model.change import Change
from backroom.runtime.model.events import PlayerId
from backroom.runtime.model.table import Table


@dataclass(frozen=True)
class ChangeHook:
    """It should apply to few changes, since those that no hook applies to are saved in bulk, which costs far less."""

    applies_to: Callable[[Change], bool]
    run: Callable[[Connection, Change, int], None]


@dataclass(frozen=True)
class Hooks:
    """They run in the order given, once the events are in the log. One that raises refuses the whole action.

    The last argument of `on_change` and `on_close` is the action's time, in Unix milliseconds. Those two run while
    other tables are being saved, and may be run again if the action has to give way. The table is locked by then, and
    so are its players if the seating has changed, as it has at a close. A hook must lock anything else that it reads
    in order to change: see `store/locks.py`.
    """

    on_change: Sequence[ChangeHook]
    on_close: Sequence[Callable[[Connection, Table, int], None]]
    rake: Callable[[Connection], RakeSchedule]  # for a stakes table that is about to open
    on_removal: Sequence[Callable[[Connection, PlayerId], None]] = ()  # once a banned or deleted player has no seat
