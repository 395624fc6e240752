"""Reads BGBlitz's `.bgf`. gammonview decodes its contents, and the play is then followed through our own rules."""

import json
import re

import msgspec

from backroom.core.records import Record
from backroom.games.backgammon.notation import Stop
from backroom.games.backgammon.terms import Terms
from backroom.study.backgammon.formats.game_builder import GameBuilder
from backroom.study.backgammon.formats.match_builder import MatchBuilder, men_of, position_of, variant_set_up_as
from backroom.study.backgammon.match import Details, Match, tidy_name
from backroom.study.decoding import unpack

MAGIC = re.compile(rb'\{[^\n]{0,200}"format"\s*:\s*"BGF"')

_SMILE = b":)\n"
_SIDES = {-1: 0, 1: 1}  # green and red
_NO_THROW = 7  # as the green die; the red one then says what happened
_DOUBLE, _TAKE, _DROP, _BLOCKED = 1, 2, 3, 5


class _Turn(Record):
    player: int
    red: int
    green: int
    sources: list[int] = msgspec.field(name="from")
    targets: list[int] = msgspec.field(name="to")


class _Start(Record, rename="camel"):
    points: list[int]
    cube: int = 1
    cube_owner: int = 0

    @property
    def counts(self) -> list[int]:
        """Green's men are positive and run towards the end of the list. Its bar comes next, and then red's."""
        return [self.points[25], *reversed(self.points[:24]), self.points[24]]


class _Game(Record, rename="camel"):
    initial: _Start
    moves: list[_Turn]
    score_green: int = 0
    score_red: int = 0
    is_crawford: bool = False
    won_points: int = 0


class _File(Record, rename="camel"):
    games: list[_Game]
    matchlen: int = 0
    name_green: str = ""
    name_red: str = ""
    final_green: int = 0
    final_red: int = 0
    cube_limit: int | None = None
    use_cube: bool = True
    use_jacoby: bool = False
    use_beaver: bool = False
    date: str | None = None
    event: str | None = None
    round: str | None = None
    site: str | None = None


def read_bgf(data: bytes) -> Match:
    from gvformat.bgf import decode_smile  # it brings in pydantic, which every command would wait for

    body = data.partition(b"\n")[2]
    if not body.startswith((_SMILE, b"{")):
        body = unpack(body)
    file = msgspec.convert(decode_smile(body) if body.startswith(_SMILE) else json.loads(body), _File, strict=False)
    match_builder = _heading(file)
    scores = [*((game.score_green, game.score_red) for game in file.games), (file.final_green, file.final_red)]
    for number, game in enumerate(file.games, 1):
        builder = match_builder.begin_game(number)
        builder.set_up(position_of(game.initial.counts, builder.terms.rules.variant))
        builder.set_cube(game.initial.cube, _SIDES.get(game.initial.cube_owner))
        for turn in game.moves:
            _follow(turn, builder)
        gains = [after - before for before, after in zip(scores[number - 1], scores[number], strict=True)]
        if max(gains) > 0:
            builder.declare(gains.index(max(gains)), game.won_points or max(gains))
        match_builder.end_game(number, builder, scores[number - 1], game.is_crawford)
    match_builder.score = scores[-1] if any(scores[-1]) else match_builder.score
    return match_builder.match()


def _heading(file: _File) -> MatchBuilder:
    variant = variant_set_up_as(men_of(file.games[0].initial.counts)) if file.games else "standard"
    event, stage, site = (tidy_name(text or "") for text in (file.event, file.round, file.site))
    date = re.fullmatch(r"([0-9]{4})\.([0-9]{2})\.([0-9]{2})", file.date or "")
    return MatchBuilder(
        names=(file.name_green, file.name_red),
        length=file.matchlen,
        terms=Terms(variant, cube=file.use_cube, jacoby=file.use_jacoby, beaver=file.use_beaver),
        cube_limit=file.cube_limit,
        details=Details(event, stage, site, "-".join(date.groups()) if date else ""),
    )


def _follow(turn: _Turn, builder: GameBuilder) -> None:
    side = _SIDES[turn.player]
    if turn.green != _NO_THROW:
        pairs = zip(turn.sources, turn.targets, strict=True)
        if moves := [(Stop(source), Stop(max(target, 0))) for source, target in pairs if source > 0]:
            builder.play(side, (turn.red, turn.green), moves)
        elif turn.red and turn.green:
            builder.leave_unplayed(side, (turn.red, turn.green))
    elif turn.red == _BLOCKED:
        builder.leave_unplayed(side, (turn.sources[0], turn.targets[0]))
    elif turn.red == _DOUBLE:
        builder.double(side)
    elif turn.red in (_TAKE, _DROP):
        builder.answer(side, takes=turn.red == _TAKE)
