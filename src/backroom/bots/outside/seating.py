"""The outside engines that an operator names when he starts the room."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager

from backroom.bots import registry
from backroom.bots.outside.commands import GNUBG, command_for
from backroom.bots.outside.gnubg_script import VARIANTS as GNUBGS_VARIANTS
from backroom.bots.outside.protocol_bot import ProtocolBot
from backroom.core.errors import BadInput
from backroom.games.registry import game_named

MOST_ENGINES = 8

_NAME = re.compile(r"[a-z][a-z0-9-]{0,19}")


@contextmanager
def engines_seated(settings: Sequence[str]) -> Iterator[None]:
    """Each is `gnubg`, `NAME=COMMAND` or `NAME@GAME,GAME=COMMAND`. No program is started until a table asks it."""
    if len(settings) > MOST_ENGINES:
        raise BadInput(f"A room seats at most {MOST_ENGINES} outside engines.")
    with ExitStack() as stack:
        stack.callback(registry.OUTSIDE_BOTS.clear)
        for setting in settings:
            name, game_keys, command = _read(setting)
            bot = stack.enter_context(closing(ProtocolBot(name, command, in_background=True)))
            for key in game_keys:
                if name in ("random", *registry.levels(key)):
                    raise BadInput(f"{game_named(key).name} already has a bot called {name!r}.")
                registry.OUTSIDE_BOTS.setdefault(key, {})[name] = bot
        yield


def _read(setting: str) -> tuple[str, Sequence[str], list[str]]:
    label, equals, line = setting.partition("=")
    name, _, listed = label.partition("@")
    line = line if equals else name
    if not _NAME.fullmatch(name) or not (equals or name == GNUBG):
        raise BadInput(
            f"An engine is {GNUBG} or NAME=COMMAND, with a name of up to 20 small letters, digits and hyphens, "
            f"not {setting[:60]!r}."
        )
    game_keys = listed.split(",") if listed else GNUBGS_VARIANTS if line == GNUBG else ["standard"]
    for game in map(game_named, game_keys):
        if game.family != "backgammon" or (line == GNUBG and game.key not in GNUBGS_VARIANTS):
            raise BadInput(f"The engine {name!r} cannot play {game.name}.")
    if not (command := command_for(line)):
        raise BadInput(f"The engine {name!r} has no program that can be run: {line[:60]!r}.")
    return name, game_keys, command
