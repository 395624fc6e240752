"""Follows one game of a file through our rules. It records what the file says, and warns where that cannot be right."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.games.backgammon.board.cube import Cube
from backroom.games.backgammon.board.events import Dice
from backroom.games.backgammon.kernel.board import BAR, OFF, across
from backroom.games.backgammon.notation import ENTRY, LONGEST_PLAY, Move, find_play, write_play
from backroom.games.backgammon.plays import Play, Plays, Stage, legal_plays, points_won
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.terms import MOST_CUBE_TURNS, Side, Terms
from backroom.study.backgammon.match import MOST_GAME_ACTIONS, GameResult, Kind, MatchAction, play_to, tidy_comment


class GameBuilder:
    """For the games of the usual route with no stages, which are all that other programs' files can hold."""

    def __init__(self, terms: Terms, warn: Callable[[str, int | None], None]) -> None:
        self.terms, self._warn = terms, warn
        self.start = self.position = Position.start(terms.rules.variant)  # side 0 first
        self.cube = Cube()
        self.actions: list[MatchAction] = []
        self.result: GameResult | None = None
        self.line: int | None = None  # of the file, for warnings
        self.is_lost = False  # the position is not known
        self.lost_throws = 0
        self.on_roll: Side | None = None  # where the file says so, as a saved position must
        self._comment_ahead = ""
        self._doubler: Side | None = None  # while his double is unanswered
        self._unplayed: tuple[str, int | None] | None = None  # harmless if a resignation follows
        self._unplayed_in_a_row = 0  # a transcriber may note only the dice of a race, which needs just one warning

    def warn(self, text: str) -> None:
        self._warn(text, self.line)

    def comment(self, text: str, *, on_next: bool = False) -> None:
        """On the last action, or if there is none yet, on the next."""
        if self.actions and not on_next:
            last, ahead, self._comment_ahead = self.actions[-1], self._comment_ahead, ""
            self.actions[-1] = replace(last, comment=tidy_comment(last.comment, ahead, text))
        else:
            self._comment_ahead = tidy_comment(self._comment_ahead, text)

    def set_up(self, position: Position) -> None:
        self.position, self.is_lost = position, False
        if not self.actions:
            self.start = position

    def set_cube(self, value: int, owner: Side | None) -> None:
        if not 0 < value <= 2**MOST_CUBE_TURNS or value & (value - 1):
            raise BadInput(f"A cube cannot show {value}.")
        self.cube = Cube(value, owner, turned=owner is not None)

    def play(self, side: Side, dice: Dice, moves: Sequence[Move]) -> None:
        """A throw and the men that it moved."""
        if not self._begin_throw(side):
            return
        before, plays = self._choices(side, dice)
        try:
            play = find_play(moves, plays)
        except BadInput:
            self._play_as_written(side, dice, moves, before, plays)
        else:
            self._record_play(side, dice, play, play.after, "")

    def play_to(self, side: Side, dice: Dice, position: Position) -> None:
        """A throw and the position that it left, with side 0 first."""
        if position == self.position and not self.is_lost:
            self.leave_unplayed(side, dice)
        elif self._begin_throw(side):
            after = position.flipped() if side else position
            self._record_play(side, dice, play_to(after, self._choices(side, dice)[1]), after, "")
        self.position, self.is_lost = position, False

    def leave_unplayed(self, side: Side, dice: Dice, said_blocked: bool = False) -> None:
        """A throw that moved no men."""
        if not self._begin_throw(side):
            return
        before, plays = self._choices(side, dice)
        self._record(side, dice, None if plays else before, "")
        self._unplayed_in_a_row += bool(plays)
        if plays and self._unplayed_in_a_row <= 2:
            complaint = f"{dice[0]}-{dice[1]} can be played, but no play is recorded; the men stay as they were."
            if said_blocked:
                self.warn(complaint)
            else:
                self._unplayed = complaint, self.line

    def double(self, side: Side, value: int | None = None) -> None:
        """A double that answers a double is a beaver. `value` is what the file says that the cube goes to."""
        if self._doubler is not None:
            self._add("beaver", side)
            self._turn_cube()
            return
        if value and value != 2 * self.cube.value and value > 1 and not value & (value - 1):
            self._correct_cube(value // 2)
        if not self.cube.is_open_to(side):
            self.warn("The cube is doubled by a player who does not have it.")
        self._add("double", side)
        self._doubler = side

    def answer(self, side: Side, takes: bool) -> None:
        if self._doubler is None:
            self.warn("There is no double to answer, so the answer is left out.")
            return
        kinds: tuple[Kind, Kind] = ("take", "drop")
        if self.actions and self.actions[-1].kind == "beaver":
            kinds = ("take-beaver", "drop-beaver")
        self._add(kinds[not takes], side)
        if takes:
            self._turn_cube()
        else:
            self.result = GameResult(1 - side, self.cube.value, "dropped")
        self._doubler = None

    def declare(self, winner: Side, points: int) -> None:
        """The result as the file gives it. Unless the game was played out, the loser resigned."""
        played_out = self.result
        if played_out and played_out.winner != winner:
            how = "drops the double" if played_out.how == "dropped" else "loses on the board"
            self.warn(f"The file credits the player who {how}; the game goes to the other.")
        self.result = replace(played_out, points=points) if played_out else GameResult(winner, points, "resigned")

    def _begin_throw(self, side: Side) -> bool:
        """Whether the throw can be followed on the board."""
        if self._unplayed:
            self._warn(*self._unplayed)
            self._unplayed = None
        if self._doubler is not None:  # files leave out the take of a beaver, and now and then that of a double
            self.answer(1 - self.actions[-1].side if self.actions else 1 - side, takes=True)
        if self.result and not self.is_lost:
            self.warn("Play goes on after the game is over, and is not reviewed.")
            self.is_lost = True
        self.lost_throws += self.is_lost
        last = next((action for action in reversed(self.actions) if action.dice), None)
        if last and last.side == side and not self.is_lost and last.after == str(self.position):
            self.warn("The same player throws twice running.")
        return not self.is_lost

    def _choices(self, side: Side, dice: Dice) -> tuple[Position, Plays]:
        before = self.position.flipped() if side else self.position
        return before, legal_plays(self.terms.rules, before, _thrown(*dice))

    def _play_as_written(self, side: Side, dice: Dice, moves: Sequence[Move], before: Position, plays: Plays) -> None:
        """It may yet be legal, if all that is wrong is a mark for a hit."""
        text = " ".join("/".join(_POINT_NAMES.get(stop.point, str(stop.point)) for stop in move) for move in moves)
        if after := _moved(before, moves, self.terms):
            self._record_play(side, dice, play_to(after, plays), after, text[:LONGEST_PLAY])
        else:
            self.warn(f"{text} is illegal and cannot be made on the board, so the rest of the game is not reviewed.")
            self._record(side, dice, None, "")
            self.is_lost = True

    def _record_play(self, side: Side, dice: Dice, play: Play | None, after: Position, text: str) -> None:
        self._unplayed_in_a_row = 0
        if play:
            self._record(side, dice, play.after, write_play(play.steps))
        else:
            throw = f"{dice[0]}-{dice[1]}" + (f": {text}" if text else "")
            self.warn(f"The play of {throw} is illegal; the review goes on from the position recorded.")
            self._record(side, dice, after, text)

    def _record(self, side: Side, dice: Dice, after: Position | None, text: str) -> None:
        rules = self.terms.rules
        opening = not self.actions and dice[0] != dice[1] and self.position == Position.start(rules.variant)
        self._add("play", side, dice=dice, stage=_thrown(*dice), opening=opening)
        if after is None:
            return
        self.position = after.flipped() if side else after
        self.actions[-1] = replace(self.actions[-1], play=text, after=str(self.position))
        if after.men(OFF) == rules.variant.men and (multiple := points_won(rules, after)):
            counts_gammons = self.cube.turned or not self.terms.jacoby
            self.result = GameResult(side, self.cube.value * (multiple if counts_gammons else 1), "borne-off")

    def _add(self, kind: Kind, side: Side, **fields: Any) -> None:
        if len(self.actions) >= MOST_GAME_ACTIONS // 2:  # each throw may yet be given a `hold`
            raise BadInput(f"A game has at most {MOST_GAME_ACTIONS // 2} throws and doubles.")
        if not self.is_lost and not self.result:
            self.actions.append(
                MatchAction(kind, side, side, str(self.position), self.cube, comment=self._comment_ahead, **fields)
            )
            self._comment_ahead = ""

    def _turn_cube(self) -> None:
        """A beaver, too, leaves the cube with the player who was first doubled."""
        self.set_cube(2 * self.cube.value, 1 - (self._doubler or 0))

    def _correct_cube(self, value: int) -> None:
        """A first double to more than 2 is the only trace that a transcript keeps of automatic doubles."""
        if self.cube.turned:
            self.warn(f"The cube stood at {self.cube.value}, but is doubled to {2 * value}.")
        self.set_cube(value, self.cube.owner)
        if not self.cube.turned:
            self.actions = [replace(action, cube=self.cube) for action in self.actions]


_POINT_NAMES = {ENTRY: "bar", OFF: "off"}
_thrown = cache(Stage.thrown)  # since a stage works out its code only once


def _moved(before: Position, moves: Sequence[Move], terms: Terms) -> Position | None:
    """Where the men stand if they go just as written, legal or not. None if no board can show that."""
    mover, opponent = (Counter({at: side.men(at) for at in range(1, BAR + 1)}) for side in (before, before.flipped()))
    for source, *stops in moves:
        mover[BAR if source.point == ENTRY else source.point] -= 1
        mover[BAR if stops[-1].point == ENTRY else stops[-1].point] += 1
        for stop in stops:
            if OFF < stop.point < ENTRY and opponent[opposite := across(terms.rules.code, stop.point)] == 1:
                opponent[opposite] -= 1
                opponent[BAR] += 1
    with suppress(BadInput):
        return Position.of(mover, opponent, terms.rules.variant) if min(mover.values()) >= 0 else None
    return None
