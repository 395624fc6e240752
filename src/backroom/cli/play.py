"""`backroom play` and `backroom duel`: games in the terminal, against bots or between them."""

import json
import time
from typing import Annotated

import typer

from backroom.cli.options import Cluster, workers_at
from backroom.cli.output import print_json, progress_bar
from backroom.core.errors import BadInput

Settings = Annotated[
    list[str] | None, typer.Option("--option", "-o", metavar="NAME=VALUE", help="One of the game's options.")
]


def read_settings(settings: list[str] | None) -> dict[str, object]:
    """A value is read as JSON if it can be, and otherwise as text."""
    options: dict[str, object] = {}
    for setting in settings or []:
        name, equals, value = setting.partition("=")
        if not equals:
            raise BadInput(f"An option is written NAME=VALUE, and {setting[:40]!r} has no =.")
        try:
            options[name] = json.loads(value)
        except (ValueError, RecursionError):
            options[name] = value
    return options


def play(
    game: Annotated[str, typer.Argument(help="A game's key, such as standard, tavli or chouette.")] = "standard",
    level: Annotated[str | None, typer.Option(help="The bots' level. [default: the game's usual one]")] = None,
    players: Annotated[int | None, typer.Option(help="Yourself included. [default: the fewest that can play]")] = None,
    option: Settings = None,
    seed: Annotated[int | None, typer.Option(help="Repeats the dice or the deals.")] = None,
) -> None:
    """Play against bots in the terminal."""
    from random import Random

    from backroom.bots.registry import bot_for, default_level, levels
    from backroom.core.local_table import LocalTable
    from backroom.games.registry import game_named
    from backroom.terminal.session import Session

    chosen = game_named(game)
    players = chosen.seats[0] if players is None else players
    table = LocalTable(chosen, chosen.read_options(read_settings(option)), players, Random(seed), time.monotonic)
    bot, best = bot_for(game, level or default_level(game)), bot_for(game, levels(game)[-1])
    Session(table, players, bot, best).play()


def duel(
    game: Annotated[str, typer.Argument(help="A game's key, such as standard or fevga.")],
    a: Annotated[str, typer.Argument(help="A level of bot, random, gnubg, a command line, or FILE.py:FUNCTION.")],
    b: Annotated[str, typer.Argument(help="Its opponent.")],
    games: Annotated[int, typer.Option(help="How many games, deals, hands or matches.")] = 200,
    seed: int = 0,
    option: Settings = None,
    cluster: Cluster = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print {games, mean, se}.")] = False,
    match: Annotated[int, typer.Option(metavar="POINTS", min=0, help="Play whole matches to so many points.")] = 0,
    plies: Annotated[int, typer.Option(help="How deep an outside engine is asked to search.")] = 2,
    keep_luck: Annotated[bool, typer.Option("--keep-luck", help="Count the results as they fell.")] = False,
) -> None:
    """Play two bots or engines on mirrored dice or deals. It gives A's points less B's for each game."""
    from backroom.bots import duel as duels
    from backroom.bots.registry import bots_of
    from backroom.games.registry import game_named
    from backroom.library.duels import contestants

    chosen, options = game_named(game), read_settings(option)
    with (
        workers_at(cluster) as elsewhere,
        contestants(chosen, (a, b), plies, elsewhere) as (first, second, workers),
        progress_bar("Duelling", games) as show,
    ):

        def report(done: int) -> None:
            show(done, f"{done:,} played")

        result = duels.duel(
            chosen, first, second, games, seed, options, report, workers, match=match, keep_luck=keep_luck
        )
    if as_json:
        print_json(result)
    elif match:
        share = f"{(1 + result.mean) / 2:.1%} ± {result.se / 2:.1%}"
        print(f"{a} against {b}: wins {share} of {games:,} matches to {match}.")
    else:
        unit = bots_of(game).duel_round(chosen).unit
        print(f"{a} against {b}: {result.mean:+.3f} ± {result.se:.3f} {unit}, over {result.games:,}.")
