"""A decision that a search has found, as a page shows it."""

from backroom.core.records import Record
from backroom.study.backgammon.coach.themes import THEMES
from backroom.study.backgammon.learn.decision import Decision
from backroom.study.backgammon.learn.decision_exercises import diagram_of
from backroom.study.backgammon.learn.exercise import Arrows, Diagram
from backroom.study.backgammon.match import CUBE_WORDS
from backroom.study.backgammon.review.decisions import JudgedAction
from backroom.study.backgammon.review.findings import Mark
from backroom.study.backgammon.season.matches import OwnMatch
from backroom.study.backgammon.season.season import Address, Hit


class FoundPosition(Record):
    """The player who decided is side 0."""

    address: Address
    diagram: Diagram
    made: str
    best: str
    made_steps: Arrows
    best_steps: Arrows
    loss: float
    mark: Mark | None
    remark: str
    kind: str
    idea: str | None  # its name
    away: tuple[int, int] | None
    opponent: str
    date: str
    game: int
    move: int
    distance: int | None
    note: str
    tags: tuple[str, ...]


def found_position(
    hit: Hit, match: OwnMatch, decision: JudgedAction, note: str, tags: tuple[str, ...] = ()
) -> FoundPosition:
    found = decision.found
    is_a_play = decision.action.kind == "play" and found.made is not None
    return FoundPosition(
        address=hit.address,
        diagram=diagram_of(Decision.made_in(decision)),
        made=CUBE_WORDS.get(decision.made, decision.made),
        best=CUBE_WORDS.get(decision.best, decision.best),
        made_steps=found.candidates[found.made].steps if is_a_play and found.made else (),
        best_steps=found.candidates[0].steps if is_a_play else (),
        loss=found.loss,
        mark=found.mark,
        remark=found.remark,
        kind=hit.kind,
        idea=THEMES[hit.idea].name if THEMES[hit.idea].ideas else None,
        away=decision.away,
        opponent=match.opponent,
        date=match.outline.details.day,
        game=decision.game.number,
        move=hit.move,
        distance=hit.distance,
        note=note,
        tags=tags,
    )
