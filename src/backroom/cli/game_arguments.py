"""The arguments that name a game and its options."""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from backroom.core.errors import BadInput

if TYPE_CHECKING:
    from backroom.core.game import Game

Settings = Annotated[
    list[str] | None, typer.Option("--option", "-o", metavar="NAME=VALUE", help="One of the game's options.")
]


def game_named(key: str) -> "Game[Any, Any]":
    from backroom.games.registry import GAMES

    if key not in GAMES:
        raise BadInput(f"There is no game {key[:40]!r}; choose from {', '.join(GAMES)}.")
    return GAMES[key]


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
