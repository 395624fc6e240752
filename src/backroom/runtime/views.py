"""The shapes in which a table is shown. They are the HTTP API's, so fields may be added but never changed."""

from typing import Annotated, Any

from msgspec import Meta

from backroom.core.events import Participant
from backroom.core.prompts import Choice, Result
from backroom.core.records import Record
from backroom.core.stakes import BuyIn
from backroom.runtime.model.deadlines import Kind
from backroom.runtime.model.events import Ending, PlayerId, RecessKind
from backroom.runtime.model.pauses import Proposal
from backroom.runtime.model.seating import Status
from backroom.store.players import Person

EventView = Annotated[dict[str, Any], Meta(description="Has `seq`, `type`, and the fields of that type of event.")]


class GameView(Record):
    key: str
    name: str
    family: str
    page: str
    seats: tuple[int, int]
    seats_change: bool
    two_sides: bool  # the even seats play the odd
    length_option: str | None  # the option that gives the points that win a match
    deals_option: str | None  # the option that fixes the number of deals instead; none if the game has no socials
    team_size: int | None  # on each side of a tournament's match; none if the game has no tournaments
    options: dict[str, Any]  # each with its default
    option_schema: dict[str, Any]  # each with its JSON schema
    bots: list[str]
    default_bot: str | None
    presets: dict[str, dict[str, Any]]  # for each value of the option `preset`, the options that presets differ in


class SeatView(Record):
    seat: int
    open: bool
    reserved: bool
    participant: Participant | None
    player: PlayerId | None
    name: str | None
    bot: str | None
    person: Person | None = None
    host: bool = False


class ParticipantView(Record):
    participant: Participant
    seat: int
    player: PlayerId | None
    name: str
    bot: str | None
    left: bool
    person: Person | None
    dismissed: bool = False  # a bot that leaves after the game or hand in play


class PromptView(Record):
    id: str
    participant: Participant | None
    kind: str
    guided: bool
    choices: tuple[Choice, ...]


class DeadlineView(Record):
    participant: Participant
    kind: Kind
    seconds: float  # the whole allowance
    due: float  # Unix seconds
    bank: float  # the last seconds of the allowance, which come out of his bank


class TimerView(Record):
    """The game's own wait, such as a level of the blinds."""

    id: str
    seconds: int  # the whole of it
    due: float | None  # Unix seconds; none during a recess
    left: float | None  # seconds, during a recess


class RecessView(Record):
    kind: RecessKind
    until: float  # Unix seconds


class ChanceView(Record):
    round: int
    commitment: str
    nonces: int
    mix: str
    restored: bool  # the round began with a restore of the room


class TableView(Record):
    id: str
    seq: int
    game: str
    page: str
    options: dict[str, Any]
    status: Status
    over: bool
    paused: bool
    host: bool
    seat: int | None
    participant: Participant | None
    my_seats: list[int]
    seats: list[SeatView]
    participants: list[ParticipantView]
    view: Any
    prompt: PromptView | None
    extras: PromptView | None
    seating: PromptView | None
    waiting_for: list[Participant]
    deadlines: list[DeadlineView]
    banks: list[float] | None  # seconds by participant, as they stood when any running deadline began
    timer: TimerView | None
    recess: RecessView | None
    proposal: Proposal | None
    buy_in: BuyIn | None
    occasion: str | None
    chance: ChanceView | None
    rematch: str | None
    ending: Ending | None
    result: Result | None


class Listing(Record):
    id: str
    game: str
    options: dict[str, Any]
    status: Status
    seats: list[SeatView]
    your_turn: bool
    updated: float  # Unix seconds
    buy_in: BuyIn | None = None
    recess: RecessKind | None = None  # while play is stopped by agreement


class TableRecord(Record):
    """A finished table, whole. Its events also carry `at`, in Unix seconds, and `version`."""

    format: str
    id: str
    game: str
    options: dict[str, Any]
    participants: list[ParticipantView]
    ending: Ending
    result: Result
    events: list[EventView]
