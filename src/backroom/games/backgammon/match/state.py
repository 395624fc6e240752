"""The state of a table for two, and how a first game is taken up in the middle."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.core.events import Event
from backroom.core.records import Options
from backroom.games.backgammon.board.cube import Beavered, Cube, Doubled, Offer, Taken
from backroom.games.backgammon.board.events import BoardEvent, CubeRaised, GameStarted, Thrown
from backroom.games.backgammon.plays import Stage
from backroom.games.backgammon.series.events import TableEnded
from backroom.games.backgammon.series.purse import Debt
from backroom.games.backgammon.series.state import TableState
from backroom.games.backgammon.terms import MOST_CUBE_TURNS, Side

Die = Annotated[int, Meta(ge=1, le=6)]
Points = Annotated[int, Meta(ge=0)]


class CubeSetting(Options):
    value: Annotated[int, Meta(ge=1, le=2**MOST_CUBE_TURNS)] = 1
    owner: Literal[0, 1] | None = None


class Resume(Options):
    turn: Literal[0, 1] = 0
    dice: tuple[Die, Die] | None = None  # already thrown
    cube: CubeSetting = CubeSetting()
    score: tuple[Points, Points] = (0, 0)  # by seat
    crawford: bool = False  # at match point without it, the Crawford game is past

    def check(self, length: int, has_cube: bool) -> None:
        if any(self.score) and max(self.score) >= length:
            raise BadInput("A score to resume from needs a match that is longer than it.")
        if self.crawford and not (has_cube and self.at_match_point(length)):
            raise BadInput("A Crawford game needs a match with the cube, and a player one point from winning.")
        if self.cube != CubeSetting() and (self.crawford or not has_cube):
            raise BadInput("That game has no cube to turn.")
        if self.cube.value.bit_count() != 1:
            raise BadInput(f"A cube cannot show {self.cube.value}.")

    def at_match_point(self, length: int) -> bool:
        return max(self.score) == length - 1


class Resumed(BoardEvent):
    """The game just started is taken up in the middle, past both sides' first throws."""

    cube: Cube
    scores: tuple[int, ...]  # by participant
    crawford_played: bool


def take_up(resume: Resume, started: GameStarted, participants: int, length: int) -> list[Event]:
    scores = [0] * participants
    for player, score in zip(started.players, resume.score, strict=True):
        scores[player] = score
    cube = Cube(resume.cube.value, resume.cube.owner, turned=resume.cube.owner is not None)
    events: list[Event] = [
        replace(started, starter=resume.turn, crawford=resume.crawford),
        Resumed(cube, tuple(scores), resume.at_match_point(length)),
    ]
    if resume.dice is not None:
        events.append(Thrown(resume.turn, resume.dice, Stage.thrown(*resume.dice), set_up=True))
    return events


class MatchState(TableState, kw_only=True):
    length: int  # 0 for money play
    cube: Cube = Cube()
    crawford_played: bool = False
    resume: Resume | None = None  # until it has been taken up

    @property
    def result(self) -> tuple[int, ...]:
        return self.scores if self.length else super().result

    @property
    def pays_by_the_point(self) -> bool:
        return super().pays_by_the_point and not self.length

    def debts_from(self, event: Event) -> Sequence[Debt]:
        """A match is played for one stake."""
        if not self.length:
            return super().debts_from(event)
        if not isinstance(event, TableEnded) or max(event.scores) < self.length:
            return ()
        loser, winner = sorted(self.participants, key=event.scores.__getitem__)
        return [Debt(loser, winner, 1)]

    def away(self, side: Side) -> int:
        """The points that a side needs to win a match."""
        return self.length - self.scores[self.participants[side]]

    def evolve(self, event: Event) -> Self:
        state = super().evolve(event)
        match event:
            case GameStarted():
                return replace(state, cube=Cube(), crawford_played=self.crawford_played or event.crawford)
            case Resumed():
                return replace(
                    state,
                    boards=(replace(self.board, has_thrown=(0, 1)),),
                    cube=event.cube,
                    scores=event.scores,
                    crawford_played=event.crawford_played,
                    resume=None,
                )
            case CubeRaised():
                return replace(state, cube=Cube(event.value))
            case Doubled():
                offer = Offer("double", event.side, event.value)
                return replace(state, cube=replace(self.cube, turned=True), offer=offer)
            case Beavered():
                return replace(state, cube=event.cube, offer=Offer("beaver", event.side, 2 * event.cube.value))
            case Taken():
                return replace(state, cube=event.cube, offer=None)
        return state
