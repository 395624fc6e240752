"""Reads what `GET /api/tables/ID/record` gave."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from backroom.core.errors import BadInput
from backroom.core.events import Event
from backroom.core.game import Game
from backroom.core.proof import PROOF_EVENTS
from backroom.core.records import Record
from backroom.games.registry import GAMES
from backroom.study.decoding import MEGABYTE, decode_text, read_file, ungzipped

LARGEST_RECORD = 128 * MEGABYTE

_FORMAT = "backroom-table-1"
_SOURCE = "Save one from a finished table's check page, or from /api/tables/ID/record."


class Entry(Record):
    seq: int
    event: Event


class SavedRecord(Record):
    id: str
    game: str
    options: dict[str, Any]
    events: list[dict[str, Any]]


class OpenedRecord(Record):
    id: str
    game: Game[Any, Any]
    options: Any  # the game's
    entries: tuple[Entry, ...]  # the proof's events and the game's, but none that was hidden


def load_record(path: Path) -> OpenedRecord:
    return read_record(read_file(path, LARGEST_RECORD))


def read_record(data: bytes) -> OpenedRecord:
    if len(data) > LARGEST_RECORD:
        raise BadInput(f"A record is at most {LARGEST_RECORD // MEGABYTE} MB.")
    document = _document(decode_text(ungzipped(data)).text)
    if isinstance(document.get("detail"), str):
        raise BadInput(f"This is the room's refusal, not a record: {document['detail'][:200]!r}")
    if document.get("format") != _FORMAT:
        raise BadInput(f"This is not a table's record, whose format is {_FORMAT}. {_SOURCE}")
    try:
        saved = msgspec.convert(document, SavedRecord)
        if (game := GAMES.get(saved.game)) is None:
            raise BadInput(f"This version of Backroom has no game called {saved.game[:40]!r}.")
        own = {name: value for name, value in saved.options.items() if name in game.options_type.__struct_fields__}
        options = msgspec.convert(own, game.options_type)
    except msgspec.ValidationError as error:
        raise BadInput(f"The record is damaged: {error}.") from None
    return OpenedRecord(saved.id, game, options, tuple(_entries(game, saved.events)))


def _document(text: str) -> dict[str, Any]:
    if not text.lstrip().startswith("{"):
        raise BadInput(f"The file holds no record, which is JSON with nothing around it. {_SOURCE}")
    try:
        document = dict(json.loads(text))
        msgspec.json.encode(document)  # which refuses half of a character, as hashing it would
        return document
    except UnicodeEncodeError:
        raise BadInput("The record is damaged: it has an escape that stands for no character.") from None
    except json.JSONDecodeError as error:
        if _FORMAT in text[error.pos :] and _FORMAT in text[: error.pos]:
            raise BadInput("The file holds more than one record. Give each a file of its own.") from None
        raise BadInput(f"The record is damaged or cut short at line {error.lineno}, column {error.colno}.") from None
    except (RecursionError, ValueError):
        raise BadInput("The file is nested too deeply, or has too long a number, to be a record.") from None


def _entries(game: Game[Any, Any], events: list[dict[str, Any]]) -> Iterator[Entry]:
    known: tuple[type[Event], ...] = (*PROOF_EVENTS, *game.event_types)
    kinds = {kind.__struct_config__.tag: kind for kind in known}
    if all(event.get("type") != "table_closed" for event in events):
        raise BadInput("The record stops before its table was closed.")
    for seq, event in enumerate(events, 1):
        if event.get("seq") != seq:
            raise BadInput(f"Event {seq} is missing from the record, or out of its place.")
        try:
            if kind := kinds.get(str(event.get("type"))):
                yield Entry(seq, msgspec.convert(event, kind, str_keys=True))
        except msgspec.ValidationError as error:
            raise BadInput(f"Event {seq} is damaged: {error}.") from None
