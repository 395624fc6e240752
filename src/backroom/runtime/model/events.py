"""What the room itself writes in a table's log, among the game's events. Everybody may see all of these."""

from typing import Literal

from backroom.core.events import Event, Participant
from backroom.core.proof import PROOF_EVENTS

PlayerId = str
"""Public, and for life: a guest who becomes a member keeps it. Logs hold ids and never names, which can change."""

Ending = Literal["finished", "cancelled", "declined", "deserted", "abandoned", "closed"]
RecessKind = Literal["pause", "adjournment"]
ProposalKind = Literal["pause", "adjournment", "resumption"]


class TableOpened(Event):
    opener: PlayerId
    reserved: tuple[PlayerId | None, ...]  # for each seat, whom it is kept for
    occasion: str | None = None  # what the club arranged it for, such as tournament:ID; it then has no host


class SeatTaken(Event):
    seat: int
    player: PlayerId | None = None
    bot: str | None = None  # its level
    buy_in: int = 0


class SeatFreed(Event):
    """Somebody stood up before the start, and so never was a participant."""

    seat: int


class BotDismissed(Event):
    """The host wants its chair. It leaves as soon as that costs nothing, which may be after the game in play."""

    participant: Participant


class SitterRenamed(Event):
    player: PlayerId


class TableStarted(Event):
    pass


class TimeRanOut(Event):
    participant: Participant


class TimeAdded(Event):
    participant: Participant
    seconds: int


class RecessProposed(Event):
    player: PlayerId
    kind: ProposalKind


class RecessAgreed(Event):
    player: PlayerId


class RecessDeclined(Event):
    player: PlayerId


class RecessBegan(Event):
    kind: RecessKind


class RecessEnded(Event):
    pass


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
    BotDismissed,
    SitterRenamed,
    TableStarted,
    TimeRanOut,
    TimeAdded,
    RecessProposed,
    RecessAgreed,
    RecessDeclined,
    RecessBegan,
    RecessEnded,
    TableClosed,
    RematchOffered,
    *PROOF_EVENTS,
)
_ROOM_EVENT_TYPES = frozenset(ROOM_EVENTS)


def is_room_event(event: Event) -> bool:
    """It is asked of every event for every viewer, and `isinstance` with so many classes is twenty times slower."""
    return type(event) in _ROOM_EVENT_TYPES
