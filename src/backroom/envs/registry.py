"""Which games have an environment, and what plays each."""

from collections.abc import Mapping

from backroom.core.errors import BadInput
from backroom.envs.backgammon.episode import BackgammonEpisode
from backroom.envs.episode import Episode
from backroom.envs.euchre.episode import EuchreEpisode
from backroom.envs.poker.episode import PokerEpisode
from backroom.games.backgammon import variants as tables
from backroom.games.poker import variants as poker
from backroom.games.registry import GAMES
from backroom.library.arguments import text, whole

EPISODES: Mapping[str, type[Episode]] = {
    **dict.fromkeys(tables.VARIANTS, BackgammonEpisode),
    "euchre": EuchreEpisode,
    **dict.fromkeys(poker.VARIANTS, PokerEpisode),
}

KEYS = tuple(EPISODES)


def new_episode(key: str, players: int | None, given: Mapping[str, object]) -> Episode:
    if text(key, "the game") not in EPISODES:
        raise BadInput(f"There is no environment {key[:40]!r}; choose from {', '.join(EPISODES)}.")
    game, kind = GAMES[key], EPISODES[key]
    options = game.read_options(kind.with_defaults(given))
    count = game.seats[0] if players is None else whole(players, "the players")
    game.check_seats(options, count)
    return kind(game, options, count)
