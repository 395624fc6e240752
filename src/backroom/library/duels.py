"""Duels between the room's bots, a user's own functions and other people's engines."""

import pkgutil
import re
import runpy
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any

from backroom.bots import duel as duels
from backroom.bots.bot import Bot
from backroom.bots.outside.commands import GNUBG, command_for
from backroom.bots.outside.protocol_bot import OWN_BOT, ProtocolBot
from backroom.bots.registry import levels
from backroom.core.errors import BadInput
from backroom.core.game import Game
from backroom.core.prompts import Answer, Prompt
from backroom.engine.workers import Workers, cores, on_this_machine
from backroom.games.backgammon.series.view import TableView
from backroom.games.registry import game_named
from backroom.library.analysis import Hint
from backroom.library.arguments import text, whole
from backroom.library.position import position_at
from backroom.library.rounded_repr import RoundedRepr
from backroom.library.table import answer_meant, as_json, choices_of, state_seen

Player = str | Callable[..., object]

_GNUBGS_TO_A_CORE = 4  # it sleeps in every call
_METHODS = {"cube": "double", "take": "take", "name": "name_doublet"}  # by the kind of prompt
_FUNCTION = re.compile(r"(?P<file>.+\.py):(?P<name>\w+)|[\w.]+:[\w.]+")


@dataclass(frozen=True, repr=False)
class DuelResult(RoundedRepr):
    """The first player's lead. In matches, 1 would be winning them all and -1 losing them all."""

    games: int
    mean: float
    se: float  # the standard error


def duel(
    game: str,
    first: Player,
    second: Player,
    games: int = 200,
    *,
    match: int = 0,
    seed: int = 0,
    plies: int = 2,
    keep_luck: bool = False,
    **options: object,
) -> DuelResult:
    """Plays each game, or each match to `match` points, twice on the same dice or cards, with the seats exchanged.

    A player is a level, "random", "gnubg", the command line of a program that speaks the engine protocol, or a
    function. `plies` is how deep a program is asked to search. `options` are the game's, as in the HTTP API.
    """
    chosen = game_named(text(game, "the game"))
    games, seed, match = whole(games, "the games"), whole(seed, "the seed"), whole(match, "the match")
    with contestants(chosen, (first, second), whole(plies, "the plies")) as (one, other, workers):
        result = duels.duel(chosen, one, other, games, seed, options, workers=workers, match=match, keep_luck=keep_luck)
    return DuelResult(result.games, result.mean, result.se)


@contextmanager
def contestants(
    game: Game[Any, Any], players: tuple[Player, Player], plies: int, cluster: Workers | None = None
) -> Iterator[tuple[Bot, Bot, Workers]]:
    """The players as bots, and workers that suit them."""
    first, second = bots = [_bot_for(game, player, plies) for player in players]
    if cluster and not all(isinstance(bot, duels.Contestant) for bot in bots):
        raise BadInput("Only the room's own levels can duel on a cluster.")
    has_function = any(isinstance(bot, FunctionBot) for bot in bots)  # which need not be safe on several threads
    width = 1 if has_function else cores() * (_GNUBGS_TO_A_CORE if GNUBG in players else 1)
    with ExitStack() as stack:
        workers = cluster or stack.enter_context(on_this_machine(width))
        for bot in bots:  # these close first, so that no thread is left waiting for an answer
            if isinstance(bot, ProtocolBot):
                stack.enter_context(closing(bot))
        yield first, second, workers


def _bot_for(game: Game[Any, Any], player: Player, plies: int) -> Bot:
    if callable(player):
        return FunctionBot(game, player)
    name, own = text(player, "a player", "a level, a command line or a function"), ["random", *levels(game.key)]
    if name in own:
        return duels.Contestant(game.key, name)
    has_protocol = game.family == "backgammon"
    if has_protocol and (command := command_for(name)):
        return ProtocolBot(name, command, plies)
    if found := _FUNCTION.fullmatch(name):
        return FunctionBot(game, _function_named(found))
    programs = f", {GNUBG}, an installed program's command line" if has_protocol else ""
    raise BadInput(
        f"There is no level {name[:40]!r} for {game.name}; choose from {', '.join(own)}{programs}, or FILE.py:FUNCTION."
    )


def _function_named(name: re.Match[str]) -> Callable[..., object]:
    try:
        found = runpy.run_path(name["file"]).get(name["name"]) if name["file"] else pkgutil.resolve_name(name[0])
    except (ImportError, AttributeError, ValueError, SyntaxError, FileNotFoundError) as error:
        raise BadInput(f"{name[0][:60]!r} cannot be loaded: {error}.") from None
    if not callable(found):
        raise BadInput(f"{name[0][:60]!r} is not a function.")
    return found  # type: ignore[no-any-return]


@dataclass(frozen=True)
class FunctionBot:
    game: Game[Any, Any]
    function: Callable[..., object]

    def __call__(self, view: Any, prompt: Prompt, random: Random) -> Answer:
        if len(prompt.choices) == 1 and prompt.choices[0].min is None:
            return Answer(prompt.choices[0].id)
        if not isinstance(view, TableView):
            return self._checked(self.function(as_json(view), choices_of(prompt)), view, prompt)
        decide = self.function if prompt.kind == "play" else getattr(self.function, _METHODS.get(prompt.kind, ""), None)
        if decide is None:
            return OWN_BOT(view, prompt, random)
        given = decide(position_at(state_seen(view)))
        match prompt.kind:
            case "cube":
                given = "double" if given else "roll"
            case "take":
                given = "take" if given else "drop"
            case "name":
                given = f"{given}-{given}"
        return self._checked(given.play if isinstance(given, Hint) else given, view, prompt)

    def _checked(self, given: Any, view: Any, prompt: Prompt) -> Answer:
        try:
            answer = answer_meant(self.game, view, [prompt], given)
            prompt.check(answer)
        except BadInput as error:
            name = getattr(self.function, "__name__", type(self.function).__name__)
            where = f" in {position_at(state_seen(view))!r}" if isinstance(view, TableView) else ""
            raise BadInput(f"{name} answered {given!r:.60}{where}. {error}") from None
        return answer
