"""The shapes in which the lobby answers. They are the HTTP API's, so fields may be added but never changed."""

from typing import Annotated, Any

from msgspec import Meta

from backroom.club.ratings.ladder import RatingView
from backroom.club.seating import Status
from backroom.core.records import Record
from backroom.core.stakes import BuyIn
from backroom.store.players import Person


class RatedPerson(Record):
    player: Person
    rating: RatingView | None


class Posting(Record):
    """A table, as the lobby shows it."""

    id: str
    game: str
    options: Annotated[dict[str, Any], Meta(description="Only those that differ from the game's defaults.")]
    status: Status
    occasion: str | None
    people: Annotated[list[RatedPerson], Meta(description="Those seated, the opener first.")]
    bots: Annotated[list[str], Meta(description="The level of each.")]
    open_seats: int


class OpenTable(Record):
    table: Posting
    attended: Annotated[bool, Meta(description="Somebody who sits there has a page of the room open.")]


class Caller(Record):
    """Somebody who is here, with his rating at backgammon."""

    player: Person
    rating: RatingView | None
    playing: bool


class Noticeboard(Record):
    """What everybody sees in the lobby. The lists are cut short, and the counts are not."""

    open: list[OpenTable]
    playing: list[Posting]
    here: list[Caller]
    playing_count: int
    here_count: int


class Inbox(Record):
    """What waits for one player."""

    turns: Annotated[list[Posting], Meta(description="Tables where other people wait for you to act.")]
    challenges: Annotated[list[Posting], Meta(description="Tables that have not started, with a seat kept for you.")]


class Quote(Record):
    """What a table would be, if it were opened."""

    options: dict[str, Any]
    buy_in: BuyIn | None


class ChatLine(Record):
    seq: int
    player: Person
    text: str
    gallery: Annotated[bool, Meta(description="A spectator's, and kept from the players until the table is over.")]
    at: float  # Unix seconds
