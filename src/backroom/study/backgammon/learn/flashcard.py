"""One of a player's own decisions, with all that goes on the back of its card."""

from backroom.core.records import Record
from backroom.study.backgammon.advice import Analysis
from backroom.study.backgammon.learn.decision import Decision
from backroom.study.backgammon.season.season import Address


class Flashcard(Record):
    id: str
    decision: Decision
    known: Analysis | None  # from its review, if it has one
    source: Address | None
    note: str
    tags: tuple[str, ...]
