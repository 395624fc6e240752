"""The shapes of the drill's requests and answers."""

from typing import Annotated

from msgspec import Meta

from backroom.core.records import Record
from backroom.games.backgammon.notation import LONGEST_PLAY
from backroom.study.backgammon.learn.exercise import Puzzle, Verdict
from backroom.study.backgammon.match import LONGEST_NAME
from backroom.study.backgammon.season.filters import Search
from backroom.study.backgammon.season.season import Address

Words = Annotated[str, Meta(max_length=LONGEST_PLAY)]


class Reply(Record, forbid_unknown_fields=True):
    answer: Words  # a play in the usual notation, a choice's id, or a whole number


class NewDeck(Record, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=LONGEST_NAME)]
    search: Search


class DeckView(Record):
    id: str
    name: str
    search: Search
    waiting: int  # cards that are due, new, or were last answered wrongly
    learned: int  # the rest
    next_due: float | None  # when the first of those comes back, in Unix seconds


class NextCard(Record):
    id: str
    question: Puzzle


class DeckQueue(Record):
    deck: DeckView
    next: NextCard | None


class BlunderQueue(Record):
    waiting: int
    learned: int
    next: NextCard | None


class CardVerdict(Verdict, kw_only=True):
    due: float  # when the card comes back, in Unix seconds
    note: str  # his own
    source: Address | None  # in a review
