"""The games that the room offers, each with its options and bots."""

from functools import cache
from typing import Any, get_args

import msgspec

from backroom.bots import registry as bots
from backroom.core.game import Game
from backroom.core.records import Options
from backroom.runtime.model.options import RoomOptions, read_options, write_options
from backroom.runtime.views import GameView


@cache
def describe(game: Game[Any, Any]) -> GameView:
    defaults = write_options(*read_options(game, {}))
    schemas = _field_schemas(game.options_type) | _field_schemas(RoomOptions)
    return GameView(
        key=game.key,
        name=game.name,
        family=game.family,
        page=game.page,
        seats=game.seats,
        seats_change=game.seats_change,
        two_sides=game.two_sides,
        length_option=game.length_option,
        deals_option=game.deals_option,
        team_size=game.team_size,
        options=defaults,
        option_schema={name: schemas[name] | {"default": default} for name, default in defaults.items()},
        bots=bots.levels(game.key),
        default_bot=bots.default_level(game.key) if bots.levels(game.key) else None,
        presets=_presets(game) if defaults.get("preset") else {},
    )


def _presets(game: Game[Any, Any]) -> dict[str, dict[str, Any]]:
    kind = next(field.type for field in msgspec.structs.fields(game.options_type) if field.name == "preset")
    chosen = {name: msgspec.to_builtins(game.read_options({"preset": name})) for name in _words_of(kind)}
    first, *rest = chosen.values()
    varying = [key for key in first if key != "preset" and any(other[key] != first[key] for other in rest)]
    return {name: {key: options[key] for key in varying} for name, options in chosen.items()}


def _words_of(optional_literal: object) -> tuple[str, ...]:
    return get_args(get_args(optional_literal)[0])


def _field_schemas(options_type: type[Options]) -> dict[str, dict[str, Any]]:
    return {field.encode_name: msgspec.json.schema(field.type) for field in msgspec.structs.fields(options_type)}
