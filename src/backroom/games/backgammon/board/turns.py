"""The mover's choices, and the events that a throw, a play or a named doublet makes on a board."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

from backroom.core.errors import BadInput, Refusal
from backroom.core.prompts import Choice
from backroom.games.backgammon.board.events import (
    BoardEvent,
    CubeRaised,
    Dice,
    DoubletNamed,
    Due,
    OpeningThrown,
    Played,
    StakeDoubled,
    Thrown,
)
from backroom.games.backgammon.board.state import Board
from backroom.games.backgammon.notation import Colour, read_either_notation, write_play, write_scarne
from backroom.games.backgammon.plays import (
    Play,
    Stage,
    Step,
    Task,
    Trail,
    following,
    legal_plays,
    points_won,
    unpack_steps,
)
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.table_rules import NOBODY, throw_doubles_stake, tie_raises_cube, winner_of_throw
from backroom.games.backgammon.terms import Side
from backroom.games.backgammon.variants import Route, Rules

DOUBLETS = {f"{die}-{die}": die for die in range(1, 7)}


def stage_due(board: Board) -> Stage:
    if board.stage is None:
        raise ValueError("No play is due on this board.")
    return board.stage


class NamedPlays(Mapping[str, Play]):
    """The legal plays, by their usual notation. Only the one that is chosen need be spelt out."""

    def __init__(self, rules: Rules, position: Position, stage: Stage) -> None:
        self.plays, code = legal_plays(rules, position, stage), rules.code
        self.choices = tuple([_choice(code, trail) for trail in self.plays.trails()])

    def __len__(self) -> int:
        return len(self.choices)

    def __iter__(self) -> Iterator[str]:
        return (choice.id for choice in self.choices)

    def __getitem__(self, notation: str) -> Play:
        return self.plays[self._places[notation]]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {choice.id: place for place, choice in enumerate(self.choices)}


# A prompt is listed, guided and checked, each from the state alone. There is room for every table of a full house.
_named_plays = lru_cache(maxsize=4096)(NamedPlays)


def plays_by_id(board: Board) -> NamedPlays:
    return _named_plays(board.terms.rules, board.seen_by(board.turn), stage_due(board))


def play_meant(board: Board, text: str) -> str:
    """The id of the legal play that a text means, in either notation and with its moves in any order."""
    try:
        return write_play(read_either_notation(text, _movers_colour(board), plays_by_id(board).plays).steps)
    except BadInput as error:
        raise Refusal(str(error)) from None


def _movers_colour(board: Board) -> Colour:
    return "white" if board.turn == board.white else "black"


def movers_choices(board: Board) -> tuple[Choice, ...]:
    if board.due == "name":
        return tuple(Choice(doublet, f"Name {doublet}") for doublet in DOUBLETS)
    return plays_by_id(board).choices


@lru_cache(maxsize=1 << 16)  # the same steps are played in many positions
def _choice(rules_code: int, trail: Trail) -> Choice:
    notation = write_play(unpack_steps(rules_code, trail))
    return Choice(notation, notation)


DUE_FOR_TASK: dict[Task, Due] = {"turn": "throw", "extra_throw": "extra-throw", "name": "name"}


def higher_side(dice: Dice) -> Side | None:
    """Who wins when each side throws one die."""
    side = winner_of_throw(*dice)
    return None if side == NOBODY else side


def throw(board: Board, dice: Dice) -> list[BoardEvent]:
    """For the opening, the dice are by side."""
    if board.due != "opening":
        return _throw_to_play(board, board.turn, dice)
    starter = higher_side(dice)
    events: list[BoardEvent] = [OpeningThrown(dice, starter, board=board.index)]
    if starter is None:
        if tie_raises_cube(board.opening_cube, board.terms.automatic_doubles):
            events.append(CubeRaised(2 * board.opening_cube, board=board.index))
    elif not board.terms.rules.variant.afresh:
        events += _throw_to_play(board, starter, dice)
    return events


def _throw_to_play(board: Board, side: Side, dice: Dice) -> list[BoardEvent]:
    stage = Stage.thrown(*dice, first_throw=side not in board.has_thrown)
    events: list[BoardEvent] = [Thrown(side, dice, stage, board.due == "opening", board=board.index)]
    if throw_doubles_stake(*dice, board.stake, board.terms.max_doublings):
        events.append(StakeDoubled(2 * board.stake, board=board.index))
    return events


def name_doublet(board: Board, choice: str) -> DoubletNamed:
    return DoubletNamed(board.turn, Stage.doublet("named", DOUBLETS[choice]), board=board.index)


def make_play(board: Board, choice: str, steps: tuple[Step, ...]) -> Played:
    """`steps` are those of the chosen play, in the order that the mover made them."""
    return _played(board, plays_by_id(board)[choice], steps)


def is_blocked(board: Board) -> bool:
    return board.due == "play" and not plays_by_id(board)


def pass_stage(board: Board) -> Played:
    return _played(board, Play((), board.seen_by(board.turn)), ())


def _played(board: Board, play: Play, steps: tuple[Step, ...]) -> Played:
    rules, stage = board.terms.rules, stage_due(board)
    turn, due, next_stage = _what_follows(board, play)
    return Played(
        side=board.turn,
        stage=stage,
        steps=steps,
        play=write_play(play.steps),
        scarne=write_scarne(play.steps, _movers_colour(board)) if rules.variant.route == Route.OPPOSED else None,
        position=board.text_of(play.after),
        turn=turn,
        due=due,
        next_stage=next_stage,
        board=board.index,
    )


def _what_follows(board: Board, play: Play) -> tuple[Side, Due, Stage | None]:
    if points_won(board.terms.rules, play.after) is not None:
        return board.turn, "nothing", None
    then = following(board.terms.rules, stage_due(board), len(play.steps))
    turn = 1 - board.turn if then.by_opponent else board.turn
    return (turn, "play", then.do) if isinstance(then.do, Stage) else (turn, DUE_FOR_TASK[then.do], None)
