"""Between a table's record and the room's own state, which has its views, its prompts and its bots."""

from functools import reduce
from typing import Any

import numpy as np
from msgspec.structs import replace

from backroom.core.game import Game
from backroom.envs.backgammon.record import BEAVERED, BEFORE, ENDED, NOW, OPENING, SIDES, TABLE, USUAL, Table, Tables
from backroom.games.backgammon.board.cube import Cube, Offer
from backroom.games.backgammon.board.turns import DUE_FOR_TASK
from backroom.games.backgammon.kernel.stages import EXTRA_THROW, NAME, TURN
from backroom.games.backgammon.match.state import MatchState
from backroom.games.backgammon.match.variant_game import MatchOptions
from backroom.games.backgammon.plays import Stage, unpack_task
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.table_rules import NOBODY

_TASKS = {"opening": OPENING, "throw": TURN, "extra-throw": EXTRA_THROW, "name": NAME}


def first_state(game: Game[Any, Any], options: MatchOptions) -> MatchState:
    """Before any throw, and with any game to resume taken up. Rewards are in points, so there are no chips."""
    options = replace(options, stake=0, rake=None)
    state: MatchState = game.start(options, game.usual_sitters(options, 2))
    return reduce(game.evolve, game.resolve(state, ()), state) if state.resume else state


def first_record(state: MatchState) -> Tables:
    board, terms, cube = state.board, state.board.terms, state.cube
    fields = {
        "side": board.turn,
        "task": board.stage.code if board.stage else _TASKS[board.due],
        "has_thrown": sum(1 << side for side in board.has_thrown),
        "stake": board.stake,
        "cube": cube.value,
        "owner": NOBODY if cube.owner is None else cube.owner,
        "cube_is_turned": cube.turned,
        "crawford": board.crawford,
        "crawford_played": state.crawford_played,
        "scores": state.scores,
        "usual_side": NOBODY,
        "rules": terms.rules.code,
        "length": state.length,
        "rounds": state.rounds,
        "automatic_doubles": terms.automatic_doubles,
        "max_doublings": terms.max_doublings,
        "afresh": state.variant.afresh,
        "has_cube": terms.cube,
        "beavers": terms.beaver,
        "jacoby": terms.jacoby,
    }
    if state.needs_sides_drawn and not state.started:
        fields["task"] = SIDES
    tables = np.zeros(1, TABLE)
    for name, value in fields.items():
        tables[name] = value
    tables["boards"][0, [NOW, USUAL]] = board.seen_by(board.turn).board, Position.start(state.variant).board
    return tables


def state_of_record(table: Table, first: MatchState) -> MatchState:
    """At a decision or at the end. Midway through a play, it is the state in which the play began."""
    side, over, finished = int(table["side"]), bool(table["task"] == ENDED), int(table["finished"])
    task = None if over else unpack_task(int(table["task"]))
    men = Position(tuple(table["boards"][BEFORE if table["steps_made"] else NOW].tolist()))
    board = replace(
        first.board,
        position=str(men.flipped() if side else men),
        crawford=bool(table["crawford"]),
        turn=side,
        due="nothing" if task is None else "play" if isinstance(task, Stage) else DUE_FOR_TASK[task],
        dice=None,
        stage=task if isinstance(task, Stage) else None,
        has_thrown=tuple(each for each in (0, 1) if table["has_thrown"] >> each & 1),
        stake=int(table["stake"]),
        last_play=None,
    )
    owner = None if table["owner"] == NOBODY else int(table["owner"])
    cube = Cube(int(table["cube"]), owner, bool(table["cube_is_turned"]))
    offer = (
        Offer("beaver", 1 - side, 2 * cube.value)
        if table["offer"] == BEAVERED
        else Offer("double", side, 2 * cube.value)
    )
    return replace(
        first,
        boards=(board,),
        scores=tuple(table["scores"].tolist()),
        cube=cube,
        offer=offer if table["offer"] else None,
        started=finished + (not over),
        finished=finished,
        over=over,
    )
