"""A match's decisions as flat rows, for a spreadsheet or a data frame."""

import csv
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import TextIO

from msgspec.structs import astuple

from backroom.core.records import Record
from backroom.study.backgammon.review.decisions import JudgedAction, decisions_in
from backroom.study.backgammon.review.findings import GameReview
from backroom.study.backgammon.review.summary import Outline
from backroom.study.spreadsheets import as_text, without_formulas

_WRITTEN_BY_PEOPLE = ("event", "site", "player", "opponent", "comment")
_LIKE_A_DATE = re.compile(r"[0-9]+(/[0-9]+)+")  # a play of one man, such as 8/5


class DecisionRow(Record):
    """All is told from the side of the player who decided, but for `position`, which has the mover first."""

    date: str | None
    event: str
    site: str
    length: int
    variant: str
    game: int
    move: int
    player: str
    opponent: str
    action: str
    kind: str
    position: str
    dice: str | None
    cube: int
    needs: int | None  # points, in a match
    opponent_needs: int | None
    pips: int
    opponent_pips: int
    made: str
    best: str
    equity: float | None
    best_equity: float | None
    loss: float
    mark: str | None
    cube_error: str | None
    idea: str | None
    luck: float | None
    remark: str
    comment: str


def rows_of(
    outline: Outline, games: Sequence[GameReview], players: Container[int] | None = None
) -> Iterator[DecisionRow]:
    for review in games:
        for decision in decisions_in(review):
            if players is None or decision.action.player in players:
                yield _row(outline, decision)


def _row(outline: Outline, decision: JudgedAction) -> DecisionRow:
    game, action, found, choices = decision.game, decision.action, decision.found, decision.choices
    men, away = game.seen_by(action.side, action.position), decision.away or (None, None)
    return DecisionRow(
        date=outline.details.day or None,
        event=outline.details.event,
        site=outline.details.site,
        length=outline.length,
        variant=game.terms.variant,
        game=game.number,
        move=decision.move,
        player=outline.players[action.player],
        opponent=outline.players[game.players[1 - action.side]],
        action=action.kind,
        kind=decision.kind,
        position=str(decision.position),
        dice=f"{action.stage.high}{action.stage.low}" if action.stage and action.kind == "play" else None,
        cube=action.cube.value,
        needs=away[0],
        opponent_needs=away[1],
        pips=men.pips,
        opponent_pips=men.flipped().pips,
        made=decision.made,
        best=decision.best,
        equity=choices.get(decision.made),
        best_equity=max(choices.values(), default=None),
        loss=found.loss,
        mark=found.mark,
        cube_error=decision.cube_error,
        idea=decision.idea,
        luck=found.luck,
        remark=found.remark,
        comment=action.comment,
    )


def write_csv(rows: Iterable[tuple[str, DecisionRow]], file: TextIO) -> None:
    """Each row comes with the name of its match's file."""
    writer = csv.writer(file)
    writer.writerow(["file", *DecisionRow.__struct_fields__])
    for name, row in rows:
        writer.writerow([without_formulas(name), *map(_cell, row.__struct_fields__, astuple(row))])


def _cell(column: str, value: object) -> object:
    if not isinstance(value, str):
        return value
    return as_text(value) if column in _WRITTEN_BY_PEOPLE or _LIKE_A_DATE.fullmatch(value) else without_formulas(value)
