"""Which bots play which game."""

from backroom.bots.backgammon import BACKGAMMON_BOTS
from backroom.bots.bot import Bot, FamilyBots, random_bot
from backroom.bots.euchre import EUCHRE_BOTS
from backroom.bots.poker.levels import POKER_BOTS
from backroom.bots.videopoker import VIDEO_POKER_BOTS
from backroom.core.errors import BadInput
from backroom.games.registry import GAMES

BOTS: dict[str, FamilyBots] = {  # by family
    "backgammon": BACKGAMMON_BOTS,
    "euchre": EUCHRE_BOTS,
    "poker": POKER_BOTS,
    "videopoker": VIDEO_POKER_BOTS,
}
OUTSIDE_BOTS: dict[str, dict[str, Bot]] = {}  # by game and name: the engines that a room's operator has seated


def bots_of(game_key: str) -> FamilyBots:
    return BOTS[GAMES[game_key].family]


def levels(game_key: str) -> list[str]:
    """Weakest first, and then any outside engines."""
    return [*bots_of(game_key).levels, *OUTSIDE_BOTS.get(game_key, ())]


def default_level(game_key: str) -> str:
    return bots_of(game_key).default


def bot_for(game_key: str, level: str) -> Bot:
    known = {"random": random_bot, **bots_of(game_key).levels}
    if level not in known:
        raise BadInput(f"There is no level {level[:40]!r} for {GAMES[game_key].name}; choose from {', '.join(known)}.")
    return known[level]


def hurried_bot(game_key: str, level: str, haste: int) -> Bot:
    """The level's own bot at a `haste` of 0, and then each of its stand-ins, down to the last."""
    stand_ins = bots_of(game_key).hurried.get(level, ())[:haste]
    return stand_ins[-1] if stand_ins else bot_for(game_key, level)


def is_instant(game_key: str, level: str) -> bool:
    return level in bots_of(game_key).instant


def warm_up() -> None:
    for bots in BOTS.values():
        bots.warm_up()
