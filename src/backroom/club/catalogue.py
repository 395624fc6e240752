"""The games that the club offers, each with its options and bots."""

from functools import cache
from typing import Any

import msgspec

from backroom.bots import registry as bots
from backroom.club.options import RoomOptions, read_options, write_options
from backroom.club.views import GameView
from backroom.core.game import Game
from backroom.core.records import Options


@cache
def describe(game: Game[Any, Any]) -> GameView:
    defaults = write_options(*read_options(game, {}))
    schemas = _field_schemas(game.options_type) | _field_schemas(RoomOptions)
    return GameView(
        key=game.key,
        name=game.name,
        page=game.page,
        seats=game.seats,
        seats_change=game.seats_change,
        options=defaults,
        option_schema={name: schemas[name] | {"default": default} for name, default in defaults.items()},
        bots=bots.levels(game.key),
        default_bot=bots.default_level(game.key),
    )


def _field_schemas(options_type: type[Options]) -> dict[str, dict[str, Any]]:
    return {field.encode_name: msgspec.json.schema(field.type) for field in msgspec.structs.fields(options_type)}
