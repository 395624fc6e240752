"""What the room itself writes in a table's log, among the game's events. Everybody may see all of these."""

from typing import Literal

from backroom.core.events import Event, Participant
from backroom.core.proof import PROOF_EVENTS

PlayerId = str
"""Public, and for life: a guest who becomes a member keeps it. Logs hold ids and never names, which can change."""

Ending = Literal["finished", "cancelled", "deserted", "abandoned"]


class TableOpened(Event):
    opener: PlayerId
    reserved: tuple[PlayerId | None, ...]  # for each seat, whom it is kept for


class SeatTaken(Event):
    seat: int
    player: PlayerId | None = None
    bot: str | None = None  # its level
    buy_in: int = 0


class SeatFreed(Event):
    """Somebody stood up before the start, and so never was a participant."""

    seat: int


class SitterRenamed(Event):
    player: PlayerId


class TableStarted(Event):
    pass


class TimeRanOut(Event):
    participant: Participant


class TableClosed(Event):
    ending: Ending
    scores: tuple[int, ...]


class RematchOffered(Event):
    player: PlayerId
    table: str


ROOM_EVENTS = (
    TableOpened,
    SeatTaken,
    SeatFreed,
    SitterRenamed,
    TableStarted,
    TimeRanOut,
    TableClosed,
    RematchOffered,
    *PROOF_EVENTS,
)
