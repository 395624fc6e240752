"""Quick pairing and challenges. Each is an ordinary table that waits, so it needs no state of its own."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from sqlalchemy import Connection

from backroom.club.bulletin import post
from backroom.club.change import Change
from backroom.club.clock import wall_time
from backroom.club.errors import Busy, NotFound, NotYours, Stale
from backroom.club.events import PlayerId
from backroom.club.floor import Floor
from backroom.club.lobby import pairing
from backroom.club.lobby.inbox import CHALLENGE_MINUTES, inbox_topic, is_challenge
from backroom.club.lobby.requests import Challenge, Enquiry, Pairing, Proposal
from backroom.club.lobby.sightings import Games, sight
from backroom.club.lobby.views import Quote
from backroom.club.opening import game_called
from backroom.club.options import read_options, write_options
from backroom.club.requests import Joining, Opening
from backroom.club.views import TableView
from backroom.core.errors import BadInput
from backroom.store import lobby, players
from backroom.store.database import Database

_ATTEMPTS = 10


class Tables(Protocol):
    """As much of the club as the lobby needs."""

    games: Games

    async def open_table(
        self,
        player: PlayerId,
        asked: Opening,
        *,
        kept_for: PlayerId | None = None,
        also: Callable[[Connection, str], None] | None = None,
    ) -> TableView: ...

    async def join(self, player: PlayerId, table_id: str, joining: Joining) -> TableView: ...


class Meetings:
    def __init__(self, database: Database, floor: Floor, tables: Tables) -> None:
        self._database, self._floor, self._tables = database, floor, tables

    def quote(self, asked: Enquiry) -> Quote:
        game = game_called(self._tables.games, asked.game)
        options, room_options = read_options(game, asked.options or {})
        return Quote(write_options(options, room_options), game.buy_in(options))

    async def pair(self, player: PlayerId, asked: Pairing) -> TableView:
        """Sits down where somebody waits on the same terms, or else opens a table for the next who asks."""
        game = game_called(self._tables.games, asked.game)
        wish = pairing.Wish.of(player, game, self.quote(asked).options, asked.players or max(game.seats[0], 2))
        joining = Joining(buy_in=asked.buy_in, nonce=asked.nonce)
        for _ in range(_ATTEMPTS):
            with suppress(Stale):  # somebody else took the seat, or opened a table, first
                if table_id := await self._database.read(pairing.find_table, wish):
                    return await self._tables.join(player, table_id, joining)
                alone = partial(pairing.check_alone, wish=wish)
                return await self._tables.open_table(player, _opening(asked, wish.seats), also=alone)
        raise Busy("The seats keep being taken just ahead of you; try again.")

    async def challenge(self, player: PlayerId, asked: Challenge) -> TableView:
        other = (await self._database.read(players.describe, [asked.player])).get(asked.player)
        if other is None or other.banned or other.kind not in ("guest", "member"):
            raise NotFound("There is no such player to challenge.")
        if other.id == player:
            raise BadInput("You cannot challenge yourself.")

        def announce(connection: Connection, table_id: str) -> None:
            for each in sight(lobby.attended(connection, [player])):
                stands = is_challenge(each) and each.is_fresh(wall_time(), CHALLENGE_MINUTES)
                if stands and each.row.id != table_id and other.id in each.kept_for:
                    raise Stale(f"You have challenged {other.name} already; close that table first.")
            post(connection, inbox_topic(other.id))

        opening = _opening(asked, 2, asked.command)
        return await self._tables.open_table(player, opening, kept_for=other.id, also=announce)

    async def decline(self, player: PlayerId, table_id: str) -> None:
        def close(change: Change) -> None:
            seating = change.table.seating
            if player not in seating.reserved or seating.occasion:
                raise NotYours("That is not a challenge to you.")
            if seating.status == "waiting":
                change.close("declined")

        live = await self._floor.table(table_id)
        await live.change(close, "person", also=lambda connection: post(connection, inbox_topic(player)))


def _opening(asked: Proposal, seats: int, command: str | None = None) -> Opening:
    return Opening(
        game=asked.game,
        seats=("me", *["open"] * (seats - 1)),
        options=asked.options,
        buy_in=asked.buy_in,
        command=command,
        commitment=asked.commitment,
        nonce=asked.nonce,
    )
