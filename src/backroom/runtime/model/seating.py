"""Who sits where, as the log tells it."""

from functools import cached_property
from typing import Any, Literal

from msgspec.structs import replace

from backroom.core.events import Event, Left, Participant, Sitter
from backroom.core.records import Record
from backroom.runtime.model import events
from backroom.runtime.model.events import PlayerId

Status = Literal["waiting", "playing", "over"]


class Sitting(Record):
    seat: int
    player: PlayerId | None
    bot: str | None
    buy_in: int
    left: bool = False
    dismissed: bool = False


class Seat(Record, omit_defaults=True):
    participant: Participant | None = None
    player: PlayerId | None = None
    bot: str | None = None
    reserved_for: PlayerId | None = None


class Seating(Record, dict=True, gc=True):
    opener: PlayerId = ""
    reserved: tuple[PlayerId | None, ...] = ()  # by seat
    sittings: tuple[Sitting, ...] = ()  # by participant
    started: bool = False
    closing: events.TableClosed | None = None
    rematch: str | None = None
    occasion: str | None = None

    def evolve(self, event: Event) -> "Seating":
        match event:
            case events.TableOpened():
                return Seating(event.opener, event.reserved, occasion=event.occasion)
            case events.SeatTaken():
                sitting = Sitting(event.seat, event.player, event.bot, event.buy_in)
                reserved = tuple(None if seat == event.seat else player for seat, player in enumerate(self.reserved))
                return replace(self, sittings=(*self.sittings, sitting), reserved=reserved)
            case events.SeatFreed():
                return replace(self, sittings=tuple(each for each in self.sittings if each.seat != event.seat))
            case events.TableStarted():
                return replace(self, started=True, reserved=(None,) * len(self.reserved))
            case Left():
                return self._with_sitting(event.participant, left=True)
            case events.BotDismissed():
                return self._with_sitting(event.participant, dismissed=True)
            case events.TableClosed():
                return replace(self, closing=event)
            case events.RematchOffered():
                return replace(self, rematch=event.table)
        return self

    @cached_property
    def shown(self) -> dict[str, Any]:
        """A cache, which only `PlayerView` touches. It lasts through every action that moves nobody."""
        return {}

    @cached_property
    def status(self) -> Status:
        return "over" if self.closing else "playing" if self.started else "waiting"

    @cached_property
    def present(self) -> dict[Participant, Sitting]:
        return {participant: sitting for participant, sitting in enumerate(self.sittings) if not sitting.left}

    @cached_property
    def dismissed(self) -> list[Participant]:
        """The bots that have yet to leave."""
        return [participant for participant, sitting in self.present.items() if sitting.dismissed]

    @cached_property
    def people(self) -> list[PlayerId]:
        """Those who sit here now, in the order that they sat down."""
        return list(dict.fromkeys(sitting.player for sitting in self.sittings if sitting.player and not sitting.left))

    @cached_property
    def host(self) -> PlayerId | None:
        """The opener, until he leaves a seat; then the person who has sat longest."""
        if self.occasion:
            return None
        people = self.people
        if self.opener in people or not self.participants_of(self.opener):
            return self.opener
        return people[0] if people else None

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        seats = [Seat(reserved_for=player) for player in self.reserved]
        for participant, sitting in self.present.items():
            seats[sitting.seat] = Seat(participant, sitting.player, sitting.bot)
        return tuple(seats)

    @property
    def empty_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.participant is None]

    @property
    def attendance(self) -> dict[PlayerId, bool]:
        """Everybody who has had a part here, and whether it goes on."""
        ever = [self.opener, *self.reserved, *(sitting.player for sitting in self.sittings)]
        current = () if self.closing else (self.host, *self.reserved, *self.people)
        return {player: player in current for player in ever if player}

    def participants_of(self, player: PlayerId | None) -> tuple[Participant, ...]:
        """Past and present. One who plays both sides has two at once."""
        return tuple(number for number, sitting in enumerate(self.sittings) if player and sitting.player == player)

    def sitter(self, participant: Participant) -> Sitter:
        sitting = self.sittings[participant]
        return Sitter(participant, sitting.seat, sitting.buy_in)

    def _with_sitting(self, participant: Participant, **changes: bool) -> "Seating":
        sittings = list(self.sittings)
        sittings[participant] = replace(sittings[participant], **changes)
        return replace(self, sittings=tuple(sittings))
