"""Gathers the games of a file into a match, and works out what files leave unsaid: Crawford games and held cubes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.games.backgammon.kernel.board import BAR, HEAD
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.terms import Terms
from backroom.games.backgammon.variants import VARIANTS, Variant
from backroom.study.backgammon.formats.game_builder import GameBuilder
from backroom.study.backgammon.match import MOST_ACTIONS, MOST_GAMES, Details, Match, MatchAction, MatchGame, tidy_name

MOST_WARNINGS = 200
_NO_LIMIT = 1024
VARIATIONS = {"standard": "Backgammon", "nackgammon": "NackGammon", "hypergammon": "HyperGammon (3)"}
"""The variants that other programs know, by the names that they write."""


@dataclass
class MatchBuilder:
    names: tuple[str, str] = ("", "")
    length: int = 0
    terms: Terms = Terms(cube=True)  # noqa: RUF009 - it is immutable
    crawford_rule: bool = True
    cube_limit: int | None = None
    details: Details = Details()  # noqa: RUF009
    comment: str = ""
    score: tuple[int, int] = (0, 0)  # after the games so far
    games: list[MatchGame] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    _before_throw: tuple[MatchAction, ...] = ()  # stands for the turn in a game that has only been set up

    def begin_game(self, number: int) -> GameBuilder:
        if len(self.games) >= MOST_GAMES or sum(len(game.actions) for game in self.games) > MOST_ACTIONS:
            raise BadInput(f"A file holds at most {MOST_GAMES} games and {MOST_ACTIONS} decisions.")
        terms = replace(self.terms, jacoby=False, beaver=False) if self.length else self.terms
        return GameBuilder(terms, lambda text, line: self.warn(number, line, text))

    def end_game(self, number: int, builder: GameBuilder, score: tuple[int, int], crawford: bool | None = None) -> None:
        """`score` is the one before the game. `crawford` is given where the file tells it."""
        if 0 < self.length <= max(score):
            self.warn(number, None, f"A match to {self.length} is over at {score[0]}-{score[1]}; judged as money play.")
        doubled = any(action.kind == "double" for action in builder.actions)
        if crawford is None:
            crawford = self._is_crawford_game(score)
        game = MatchGame(
            number=number,
            terms=builder.terms,
            start=str(builder.start),
            players=(0, 1),
            score=score,
            actions=tuple(builder.actions),
            result=builder.result,
            crawford=crawford and not doubled and self.length > 1 and self.length - 1 in score,
            lost_throws=builder.lost_throws,
            cube_limit=self._limit_kept_by(builder),
        )
        self.games.append(replace(game, actions=tuple(self._with_holds(game))))
        if (side := builder.on_roll) is not None and not builder.actions and not builder.result:
            self._before_throw = (MatchAction("hold", side, side, str(builder.position), builder.cube),)
        points = [game.result.points if game.result and game.result.winner == side else 0 for side in (0, 1)]
        self.score = score[0] + points[0], score[1] + points[1]

    def warn(self, number: int, line: int | None, text: str) -> None:
        if len(self.warnings) < MOST_WARNINGS:
            self.warnings.append(f"Game {number}{f', line {line}' if line else ''}: {text}")

    def match(self) -> Match:
        if not self.games:
            raise BadInput("The file holds no game.")
        games = self.games
        if len(games) == 1 and self._before_throw:
            games = [replace(games[0], actions=self._before_throw)]
        if not self.length and any(action.kind == "beaver" for game in games for action in game.actions):
            games = [replace(game, terms=replace(game.terms, beaver=True)) for game in games]
        return Match(
            players=(tidy_name(self.names[0], "Player 1"), tidy_name(self.names[1], "Player 2")),
            length=self.length,
            scores=self.score,
            details=self.details,
            warnings=tuple(self.warnings),
            comment=self.comment,
            games=tuple(games),
        )

    def _limit_kept_by(self, builder: GameBuilder) -> int | None:
        """Programs write 1024 for no limit, and a game that went past its limit cannot have had it."""
        turned_to = max((2 * action.cube.value for action in builder.actions if action.kind == "double"), default=2)
        return self.cube_limit if turned_to <= (self.cube_limit or 0) < _NO_LIMIT else None

    def _is_crawford_game(self, score: tuple[int, int]) -> bool:
        match_point = self.length - 1
        reached_before = any(match_point in game.score for game in self.games)
        return self.crawford_rule and score.count(match_point) == 1 and not reached_before

    def _with_holds(self, game: MatchGame) -> Iterator[MatchAction]:
        for index, action in enumerate(game.actions):
            needed = self.length - game.score[action.side]
            is_dead = max(game.score) < self.length and action.cube.value >= needed
            is_dead |= 2 * action.cube.value > (game.cube_limit or 2 * action.cube.value)
            could_double = game.terms.cube and not game.crawford and action.cube.is_open_to(action.side) and not is_dead
            if action.kind == "play" and index and could_double:
                yield MatchAction("hold", action.side, action.player, action.position, action.cube)
            yield action


def variant_set_up_as(men: tuple[dict[int, int], dict[int, int]]) -> str:
    """For files that do not name their variant."""
    for key in VARIATIONS:
        start = Position.start(VARIANTS[key])
        if all(start.men(place) == count for side in men for place, count in side.items()):
            return key
    return "standard"


def men_of(counts: Sequence[int]) -> tuple[dict[int, int], dict[int, int]]:
    """Other programs list a board as 26 signed counts: the negative side's bar, then the positive side's 25 places."""
    positive = {point: max(counts[point], 0) for point in range(1, HEAD + 1)}
    negative = {point: max(-counts[HEAD + 1 - point], 0) for point in range(1, HEAD + 1)}
    return positive | {BAR: abs(counts[HEAD + 1])}, negative | {BAR: abs(counts[0])}


def position_of(counts: Sequence[int], variant: Variant) -> Position:
    """With the positive side first."""
    return Position.of(*men_of(counts), variant)
