"""Lists of tables. They are read from a summary in each table's row, so that a list loads no log."""

from collections.abc import Mapping, Sequence
from typing import cast

import msgspec
from sqlalchemy import Connection

from backroom.core.records import Record
from backroom.runtime.clock import wall_time
from backroom.runtime.errors import NotFound
from backroom.runtime.model.events import PlayerId, RecessKind
from backroom.runtime.model.seating import Seat, Status
from backroom.runtime.model.table import Table
from backroom.runtime.views import Listing, SeatView
from backroom.store import players, tables
from backroom.store.players import Person

LONGEST_LIST = 100
_MINUTES_LISTED = {"waiting": 60, "playing": 15}  # after the last action


class Summary(Record):
    seats: tuple[Seat, ...]
    takes_sitters: bool
    awaited: tuple[PlayerId, ...]
    occasion: str | None = None
    host: PlayerId | None = None
    recess: RecessKind | None = None


def summarise(table: Table) -> Summary:
    seating = table.seating
    prompted = (seating.sittings[prompt.participant].player for prompt in table.prompts if not prompt.optional)
    awaited = tuple(player for player in prompted if player)
    return Summary(seating.seats, table.takes_sitters, awaited, seating.occasion, seating.host, table.recess.kind)


def show_seats(summary: Summary, people: Mapping[PlayerId, Person]) -> list[SeatView]:
    persons = (people.get(seat.player or seat.reserved_for or "") for seat in summary.seats)
    return [
        SeatView(
            seat=number,
            open=summary.takes_sitters and seat == Seat(),
            reserved=seat.reserved_for is not None,
            participant=seat.participant,
            player=seat.player or seat.reserved_for,
            name=bot_name(seat.bot) if seat.bot else person.name if person else None,
            bot=seat.bot,
            person=person,
            host=seat.player is not None and seat.player == summary.host,
        )
        for number, (seat, person) in enumerate(zip(summary.seats, persons, strict=True))
    ]


def bot_name(level: str) -> str:
    return f"{level.capitalize()} bot"


def unfinished_tables(connection: Connection, player: PlayerId) -> list[Listing]:
    return _list(connection, tables.attended_by(connection, player, LONGEST_LIST), player)


def public_tables(connection: Connection, viewer: PlayerId | None) -> list[Listing]:
    """Those that wait for players, and then those in play."""
    rows = []
    for status, minutes in _MINUTES_LISTED.items():
        rows += tables.public(connection, status, wall_time() - minutes * 60_000, LONGEST_LIST // 2)
    return _list(connection, rows, viewer)


def one_table(connection: Connection, table_id: str, viewer: PlayerId | None) -> Listing:
    row = tables.find(connection, table_id)
    if row is None:
        raise NotFound("There is no such table.")
    return _list(connection, [row], viewer)[0]


def _list(connection: Connection, rows: Sequence[tables.TableRow], viewer: PlayerId | None) -> list[Listing]:
    summaries = [msgspec.json.decode(row.progress.summary, type=Summary) for row in rows]
    named = {seat.player or seat.reserved_for or "" for summary in summaries for seat in summary.seats}
    people = players.describe(connection, named)
    return [
        Listing(
            id=row.heading.id,
            game=row.heading.game,
            options=msgspec.json.decode(row.heading.options),
            status=cast(Status, row.progress.status),
            seats=show_seats(summary, people),
            your_turn=viewer in summary.awaited or (viewer is not None and Seat(reserved_for=viewer) in summary.seats),
            updated=row.progress.updated_at / 1000,
            recess=summary.recess,
        )
        for row, summary in zip(rows, summaries, strict=True)
    ]
