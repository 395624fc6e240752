"""The options that every table has, whatever its game. They travel and are stored beside the game's own."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec

from backroom.core.errors import BadInput
from backroom.core.game import Game
from backroom.core.records import Options

_FORTNIGHT = 14 * 24 * 3600


class RoomOptions(Options):
    private: Annotated[bool, msgspec.Meta(description="Only those who sit here may watch.")] = False
    action_seconds: Annotated[
        int,
        msgspec.Meta(ge=0, le=_FORTNIGHT, description="Time for an action while another person waits; 0 is no limit."),
    ] = 600
    advice_seconds: Annotated[
        int, msgspec.Meta(ge=0, le=60, description="How long a bot waits for the advice of the people on its team.")
    ] = 4


def read_options(game: Game[Any, Any], given: Mapping[str, object]) -> tuple[Options, RoomOptions]:
    """What a player asks for: checked, and with the defaults filled in."""
    for_game, for_room = _divide(given)
    try:
        room_options = msgspec.convert(for_room, RoomOptions)
    except msgspec.ValidationError as error:
        raise BadInput(f"The options do not suit a table: {error}.") from None
    return game.read_options(for_game), room_options


def restore_options(game: Game[Any, Any], stored: Mapping[str, object]) -> tuple[Options, RoomOptions]:
    """What a table opened with, which stands even if it could no longer be asked for."""
    for_game, for_room = _divide(stored)
    return msgspec.convert(for_game, game.options_type), msgspec.convert(for_room, RoomOptions)


def write_options(options: Options, room_options: RoomOptions) -> dict[str, Any]:
    return {**msgspec.to_builtins(options), **msgspec.to_builtins(room_options)}


def _divide(given: Mapping[str, object]) -> tuple[dict[str, object], dict[str, object]]:
    for_room = {name: value for name, value in given.items() if name in RoomOptions.__struct_fields__}
    return {name: value for name, value in given.items() if name not in for_room}, for_room
