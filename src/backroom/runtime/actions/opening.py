"""Opening a table, and sitting down at one."""

from collections.abc import Collection, Sequence
from typing import Any

from backroom.bots import registry as bots
from backroom.core.chance import Secret
from backroom.core.errors import BadInput
from backroom.core.game import Game, Games
from backroom.core.records import Options
from backroom.core.stakes import NO_RAKE, RakeSchedule
from backroom.runtime.errors import NotYours, Stale
from backroom.runtime.ids import new_id
from backroom.runtime.model.change import Change
from backroom.runtime.model.events import PlayerId, TableOpened
from backroom.runtime.model.options import RoomOptions
from backroom.runtime.model.seating import Seat
from backroom.runtime.model.table import Table
from backroom.runtime.requests import JoinRequest


def game_called(games: Games, key: str) -> Game[Any, Any]:
    if key not in games:
        raise BadInput(f"There is no game called {key!r}.")
    return games[key]


def new_table(game: Game[Any, Any], options: Options, room_options: RoomOptions, rake: RakeSchedule) -> Table:
    return Table(new_id(), game, game.with_rake(options, rake if room_options.stakes else NO_RAKE), room_options)


def read_seats(table: Table, opener: PlayerId, words: Sequence[str], kept_for: PlayerId | None = None) -> list[Seat]:
    table.game.check_seats(table.options, len(words))
    seats = [_read_seat(table.game, opener, word) for word in words]
    if kept_for and Seat() in seats:
        seats[seats.index(Seat())] = Seat(reserved_for=kept_for)
    return seats


def check_company(table: Table, seats: Sequence[Seat]) -> None:
    table.game.check_seats(table.options, len(seats))
    if all(seat.bot for seat in seats):
        raise BadInput("A table needs a seat for a person: me or open.")
    people = [person for seat in seats if (person := seat.player or seat.reserved_for)]
    if table.room_options.stakes and len(set(people)) < len(people):
        raise BadInput("At a stakes table a player has one seat.")
    if table.room_options.rated:
        table.game.check_rateable(table.options)
        if any(seat.bot for seat in seats):
            raise BadInput("A table with one of the room's bots cannot be rated.")
        if len(set(people)) < len(people):
            raise BadInput("At a rated table nobody may have two seats.")


def rematch_seats(table: Table, player: PlayerId, gone: Collection[PlayerId], *, bots: bool) -> list[Seat]:
    """The same company in the same seats, with the other people's kept for them unless they are `gone`."""
    seats = [Seat()] * len(table.seating.reserved)
    for sitting in table.seating.sittings:
        if (sitting.left and table.game.seats_change) or sitting.player in gone or (sitting.bot and not bots):
            continue
        is_here = sitting.player in (player, None)
        seats[sitting.seat] = Seat(None, sitting.player, sitting.bot) if is_here else Seat(reserved_for=sitting.player)
    if not any(seat.player for seat in seats):
        raise NotYours("Only those who played to the end can have a rematch.")
    if not (table.seating.started and table.seating.closing):
        raise Stale("A rematch must wait until the table has been played to its end.")
    if len(seats) == 2 and any(sitting.player in gone for sitting in table.seating.present.values()):
        raise Stale("Your opponent has left the club, so there can be no rematch.")
    return seats


def open_table(
    table: Table,
    opener: PlayerId,
    seats: Sequence[Seat],
    promised: Secret | None = None,
    nonce: str | None = None,
    *,
    buy_in: int | None = None,
    occasion: str | None = None,
) -> Change:
    """The `buy_in` is the opener's. The others who are seated take the usual one."""
    check_company(table, seats)
    change = Change(table, promised or Secret())
    change.record(TableOpened(opener, tuple(seat.reserved_for for seat in seats), occasion))
    change.begin_round(change.secret)
    change.add_nonce(opener, nonce, blind=promised is None)
    for number, seat in enumerate(seats):
        if seat.player or seat.bot:
            change.seat(number, seat.player, seat.bot, buy_in if seat.player == opener else None)
    return change


def join(change: Change, player: PlayerId, joining: JoinRequest) -> None:
    """Joining again is harmless, since a link may be opened twice."""
    seating = change.table.seating
    if player in seating.people:
        if joining.seat is not None and _seat_numbered(change.table, joining.seat).player != player:
            raise Stale("You already have another seat at this table.")
        return
    seats = _seats_for(change.table, player, joining.seat)
    change.add_nonce(player, joining.nonce)
    for seat in seats:
        change.seat(seat, player, buy_in=joining.buy_in)


def _seats_for(table: Table, player: PlayerId, wanted: int | None) -> list[int]:
    if table.recess.kind:
        raise Stale("This table has stopped for a while, and takes nobody new until it plays on.")
    if not table.takes_sitters:
        if table.seating.closing:
            raise Stale("This table is over.", "table-over")
        raise Stale("This table has started, and takes nobody new.")
    if table.seating.participants_of(player) and not table.game.is_session(table.options):
        raise Stale("You have had your part in this game, and cannot enter it again.")
    if kept := [seat for seat, holder in enumerate(table.seating.reserved) if holder == player]:
        return kept
    if wanted is not None:
        if _seat_numbered(table, wanted) != Seat():
            raise Stale(f"Seat {wanted} is taken.", "seat-taken")
        return [wanted]
    if Seat() not in table.seating.seats:
        raise Stale("Every seat at this table is taken.", "seat-taken")
    return [table.seating.seats.index(Seat())]


def _seat_numbered(table: Table, number: int) -> Seat:
    seats = table.seating.seats
    if not 0 <= number < len(seats):
        raise BadInput(f"This table's seats are numbered from 0 to {len(seats) - 1}.")
    return seats[number]


def _read_seat(game: Game[Any, Any], opener: PlayerId, word: str) -> Seat:
    match word.partition(":"):
        case ("me", "", _):
            return Seat(player=opener)
        case ("open", "", _):
            return Seat()
        case ("bot", "", _):
            return Seat(bot=bots.default_level(game.key))
        case ("bot", _, level) if level in bots.levels(game.key):
            return Seat(bot=level)
        case ("bot", _, level):
            raise BadInput(f"{game.name} has no bot {level!r}; the levels are {', '.join(bots.levels(game.key))}.")
    raise BadInput(f"A seat is me, open, bot or bot:LEVEL, not {word!r}.")
