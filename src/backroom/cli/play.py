"""`backroom play`: a game against bots in the terminal."""

from typing import Annotated

import typer

from backroom.cli.game_arguments import Settings, game_named, read_settings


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
    from backroom.terminal.session import Session

    chosen = game_named(game)
    players = chosen.seats[0] if players is None else players
    table = LocalTable(chosen, chosen.read_options(read_settings(option)), players, Random(seed))
    bot, best = bot_for(game, level or default_level(game)), bot_for(game, levels(game)[-1])
    Session(table, players, bot, best).play()
