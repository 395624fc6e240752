"""Backroom's own match file: the record itself, as JSON. It alone holds every variant and tables of many."""

import msgspec
from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.games.backgammon.board.cube import Cube
from backroom.games.backgammon.notation import LONGEST_PLAY
from backroom.games.backgammon.terms import MOST_CUBE_TURNS
from backroom.study.backgammon.formats.match_builder import MOST_WARNINGS
from backroom.study.backgammon.match import (
    MOST_ACTIONS,
    MOST_GAME_ACTIONS,
    MOST_GAMES,
    Details,
    Match,
    MatchAction,
    MatchGame,
    tidy_comment,
    tidy_name,
)

MOST_PLAYERS = 200
_LONGEST_WARNING = 300
_SIDES = (0, 1)


def write_record(match: Match) -> str:
    """One action to a line, so that the file can be read and compared."""
    text = msgspec.json.encode(match).decode()
    return text.replace('{"number":', '\n{"number":').replace('{"kind":"', '\n  {"kind":"') + "\n"


def read_record(text: str) -> Match:
    try:
        match = msgspec.json.decode(text, type=Match)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"This is not a whole Backroom match record: {error}.") from None
    if match.version > 1:
        raise BadInput("This record was written by a later release of Backroom.")
    if not 2 <= len(match.players) == len(match.scores) <= MOST_PLAYERS:
        raise BadInput(f"A record has 2 to {MOST_PLAYERS} players, and a score for each.")
    sizes = [len(game.actions) for game in match.games]
    if not 0 < len(sizes) <= MOST_GAMES or sum(sizes) > MOST_ACTIONS or max(sizes) > MOST_GAME_ACTIONS:
        raise BadInput(f"A record holds 1 to {MOST_GAMES} games and at most {MOST_ACTIONS} decisions.")
    for game in match.games:
        try:
            _check_game(game, len(match.players))
        except BadInput as error:
            raise BadInput(f"Game {game.number}: {error}") from None
    return replace(
        match,
        players=tuple(tidy_name(name, f"Player {number}") for number, name in enumerate(match.players, 1)),
        details=Details(*map(tidy_name, msgspec.structs.astuple(match.details))),
        warnings=tuple(_printable(warning[:_LONGEST_WARNING]) for warning in match.warnings[:MOST_WARNINGS]),
        comment=tidy_comment(match.comment),
        games=tuple(replace(game, actions=tuple(map(_tidied, game.actions))) for game in match.games),
    )


def _tidied(action: MatchAction) -> MatchAction:
    return replace(action, comment=tidy_comment(action.comment)) if action.comment else action


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))


def _check_game(game: MatchGame, players: int) -> None:
    game.seen_by(0, game.start)
    if not all(0 <= player < players for player in (*game.players, *(action.player for action in game.actions))):
        raise BadInput("It names a player who is not in the list.")
    if game.result and game.result.winner not in (*_SIDES, None):
        raise BadInput("Its winner is not side 0 or 1.")
    for number, action in enumerate(game.actions, 1):
        if not _is_well_formed(action):
            raise BadInput(f"Action {number} has a side, cube, dice or play that cannot be.")
        game.seen_by(0, action.position)
        if action.after is not None:
            game.seen_by(0, action.after)


def _is_well_formed(action: MatchAction) -> bool:
    stage, dice = action.stage, action.dice
    return (
        action.side in _SIDES
        and _is_a_cube(action.cube)
        and (stage is not None) == (action.kind in ("play", "name"))
        and (dice is not None) == (stage is not None and stage.kind == "roll")
        and (dice is None or stage is None or sorted(dice) == [stage.low, stage.high])
        and (stage is None or stage.high == stage.low or (stage.kind, stage.steps) == ("roll", 2))
        and len(action.play) <= LONGEST_PLAY
        and action.play.isprintable()
    )


def _is_a_cube(cube: Cube) -> bool:
    return cube.owner in (*_SIDES, None) and 0 < cube.value <= 2**MOST_CUBE_TURNS and cube.value.bit_count() == 1
