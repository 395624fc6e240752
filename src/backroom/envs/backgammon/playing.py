"""Takes a table from one decision to the next. It only keeps order: each rule that it asks is the room's own."""

from backroom.core.native.arrays import Ints
from backroom.core.native.chance import below
from backroom.core.native.compiler import entry, kernel
from backroom.core.native.plain import compilable
from backroom.envs.backgammon.record import (
    ACTIONS,
    BEAVER,
    BEAVERED,
    BEFORE,
    DOUBLE,
    DOUBLED,
    DROP,
    ENDED,
    FACES,
    FIRST_NAMING,
    NO_OFFER,
    NOW,
    OPENING,
    ROLL,
    SIDES,
    TAKE,
    USUAL,
    Table,
    Tables,
)
from backroom.games.backgammon.kernel.after_play import result_of_play
from backroom.games.backgammon.kernel.board import board_at, flip, in_play, put_board, same
from backroom.games.backgammon.kernel.ending import GOES_ON
from backroom.games.backgammon.kernel.midway import first_steps, later_steps
from backroom.games.backgammon.kernel.stages import (
    BY_OPPONENT,
    EXTRA_THROW,
    NAME,
    NAMED,
    TURN,
    doublet,
    following,
    thrown,
    unpack_stage,
)
from backroom.games.backgammon.kernel.steps import step
from backroom.games.backgammon.table_rules import (
    NOBODY,
    cube_is_dead,
    cube_is_open,
    gammons_count,
    is_crawford_game,
    may_beaver,
    points_for,
    throw_doubles_stake,
    tie_raises_cube,
    winner_of_throw,
)

REFUSED = -2  # in place of the seat that is to act


@kernel
def seat_to_act(table: Table) -> int:
    if table.task == ENDED:
        return NOBODY
    return int(1 - table.side if table.offer == DOUBLED else table.side)


@kernel
def is_legal(table: Table, action: int) -> bool:
    if not 0 <= action < ACTIONS:
        return False
    if action < FIRST_NAMING:
        place, die = 1 + action // FACES, 1 + action % FACES
        places = table.places[0] * (die == table.dice[0]) | table.places[1] * (die == table.dice[1])
        return bool(places >> place & 1)
    if table.task != TURN:
        return bool(table.task == NAME and action < ROLL)
    if table.offer == NO_OFFER:
        return ROLL <= action <= DOUBLE
    if action == BEAVER:
        return bool(table.offer == DOUBLED and may_beaver(2 * table.cube, table.beavers))
    return TAKE <= action <= DROP


@compilable
def reward(length: int, own_score: int, other_score: int) -> float:
    """Points in money play, and 1 or -1 in a match."""
    if length:
        return 1.0 if own_score > other_score else -1.0
    return float(own_score)


@kernel
def _two_dice(table: Table) -> tuple[int, int]:
    throw = below(table.chance, FACES * FACES)
    return 1 + throw // FACES, 1 + throw % FACES


@kernel
def _pass_turn(table: Table) -> None:
    put_board(table.boards, NOW, flip(board_at(table.boards, NOW)))
    table.side = 1 - table.side


@kernel
def _start_game(table: Table) -> None:
    usual = board_at(table.boards, USUAL)
    if table.usual_side == NOBODY and not same(usual, flip(usual)):
        table.task = SIDES
        return
    put_board(table.boards, NOW, flip(usual) if table.usual_side == 1 else usual)
    table.side, table.task, table.has_thrown, table.stake = 0, OPENING, 0, 1
    table.cube, table.owner, table.cube_is_turned = 1, NOBODY, False
    leading_score = max(table.scores[0], table.scores[1])
    table.crawford = table.has_cube and is_crawford_game(table.length, leading_score, table.crawford_played)
    table.crawford_played |= table.crawford


@kernel
def _end_game(table: Table, winner: int, multiple: int) -> None:
    points = points_for(multiple, table.cube, table.stake, gammons_count(table.cube_is_turned, table.jacoby))
    table.scores[winner] += points
    if not table.length:
        table.scores[1 - winner] -= points
    table.finished, table.offer = table.finished + 1, NO_OFFER
    if table.usual_side != NOBODY:
        table.usual_side = 1 - table.usual_side
    if 0 < table.length <= table.scores[winner] or 0 < table.rounds <= table.finished:
        table.task = ENDED
    else:
        _start_game(table)


@kernel
def _take_dice(table: Table, one: int, other: int) -> None:
    table.task = thrown(one, other, not table.has_thrown >> table.side & 1)
    table.has_thrown |= 1 << table.side
    if throw_doubles_stake(one, other, table.stake, table.max_doublings):
        table.stake *= 2


@kernel
def _throw(table: Table) -> None:
    one, other = _two_dice(table)
    winner = winner_of_throw(one, other)
    if table.task >= TURN:
        _take_dice(table, one, other)
    elif table.task == SIDES:
        table.usual_side = winner
        _start_game(table)
    elif winner == NOBODY:
        if tie_raises_cube(table.cube, table.automatic_doubles):
            table.cube *= 2
    else:
        table.task = TURN
        if winner != table.side:
            _pass_turn(table)
        if not table.afresh:
            _take_dice(table, one, other)


@kernel
def _may_double(table: Table) -> bool:
    if not table.has_cube or table.crawford or not cube_is_open(table.cube, table.owner, table.side):
        return False
    return not cube_is_dead(table.cube, table.length - table.scores[table.side], table.length)


@kernel
def _begin_play(table: Table, found: Ints) -> None:
    board = board_at(table.boards, NOW)
    put_board(table.boards, BEFORE, board)
    _, table.dice[0], table.dice[1], _ = unpack_stage(table.task)
    table.steps_to_make, table.places[0], table.places[1] = first_steps(table.rules, board, table.task, found)


@kernel
def _end_play(table: Table, found: Ints) -> None:
    points = result_of_play(table.rules, board_at(table.boards, NOW), found)
    task = following(table.rules, table.task, table.steps_made)
    table.places[0] = table.places[1] = table.steps_made = 0
    if points != GOES_ON:
        _end_game(table, table.side, max(points, 0))
        return
    if task & BY_OPPONENT:
        _pass_turn(table)
    table.task = task & ~BY_OPPONENT


@kernel
def _go_on(table: Table, found: Ints) -> None:
    """Throws, and passes what cannot be played, until somebody has a choice."""
    while table.task != ENDED and table.task != NAME and not (table.task == TURN and _may_double(table)):
        if table.task <= EXTRA_THROW:
            _throw(table)
            continue
        _begin_play(table, found)
        if table.steps_to_make:
            return
        _end_play(table, found)


@kernel
def _make_step(table: Table, place: int, die: int) -> bool:
    """Whether the play has more steps to come."""
    board = step(table.rules, board_at(table.boards, NOW), place, die)
    put_board(table.boards, NOW, board)
    table.steps_made, table.steps_to_make = table.steps_made + 1, table.steps_to_make - 1
    if not table.steps_to_make or not in_play(board):
        return False
    table.dice[0] = table.dice[1] = other = table.dice[0] + table.dice[1] - die
    table.places[0] = later_steps(
        table.rules, board_at(table.boards, BEFORE), table.task, board, other, table.steps_to_make
    )
    table.places[1] = 0
    return True


@kernel
def _act_on_cube(table: Table, action: int) -> None:
    if action == DOUBLE:
        table.offer, table.cube_is_turned = DOUBLED, True
    elif action == DROP:
        _end_game(table, 1 - seat_to_act(table), 1)
    else:
        if action != ROLL:  # a beaver, too, leaves the cube with the first taker
            table.cube, table.owner = 2 * table.cube, 1 - table.side
        table.offer = BEAVERED if action == BEAVER else NO_OFFER
        if action != BEAVER:
            _throw(table)


@kernel
def act(table: Table, action: int, found: Ints) -> None:
    """With an action that is legal."""
    if action < FIRST_NAMING:
        if _make_step(table, 1 + action // FACES, 1 + action % FACES):
            return
        _end_play(table, found)
    elif action < ROLL:
        table.task = doublet(NAMED, 1 + action - FIRST_NAMING)
    else:
        _act_on_cube(table, action)
    if table.offer == NO_OFFER:
        _go_on(table, found)


@entry
def begin(tables: Tables, row: int, start: Tables, found: Ints) -> int:
    """Sets a table back to the one in `start`, but for its dice. It gives the seat that is to act."""
    table = tables[row]
    chance = table.chance[0]
    tables[row] = start[0]
    table.chance[0] = chance
    _go_on(table, found)
    return seat_to_act(table)


@entry
def try_action(tables: Tables, action: int, found: Ints) -> int:
    """At the first table. It gives the seat that is then to act, or `REFUSED`."""
    if not is_legal(tables[0], action):
        return REFUSED
    act(tables[0], action, found)
    return seat_to_act(tables[0])
