"""What the mover can choose: a play of the stage that is due, or a doublet to name."""

from collections.abc import Mapping
from functools import lru_cache

from backroom.core.prompts import Choice
from backroom.games.tables.board.state import Board
from backroom.games.tables.notation import write_play
from backroom.games.tables.plays import Play, Stage, legal_plays
from backroom.games.tables.position import Position
from backroom.games.tables.variants import Rules

DOUBLETS = {f"{die}-{die}": die for die in range(1, 7)}


def stage_due(board: Board) -> Stage:
    if board.stage is None:
        raise ValueError("No play is due on this board.")
    return board.stage


def plays_by_id(board: Board) -> Mapping[str, Play]:
    """The legal plays, by their usual notation."""
    return _plays_by_id(board.terms.rules, board.seen_by(board.turn), stage_due(board))


def movers_choices(board: Board) -> tuple[Choice, ...]:
    if board.due == "name":
        return tuple(Choice(doublet, f"Name {doublet}") for doublet in DOUBLETS)
    return tuple(Choice(play, play) for play in plays_by_id(board))


@lru_cache(maxsize=256)  # a prompt is listed, guided and checked, each from the state alone
def _plays_by_id(rules: Rules, position: Position, stage: Stage) -> Mapping[str, Play]:
    return {write_play(play.steps): play for play in legal_plays(rules, position, stage)}
