"""Events and snapshots as the text that is stored."""

import hashlib
from dataclasses import replace
from functools import cache, reduce
from importlib.metadata import version
from operator import or_
from pathlib import Path
from typing import Any

import msgspec

import backroom
from backroom.core.events import Event, Joined, Left
from backroom.core.game import Game
from backroom.core.proof import Proof
from backroom.core.records import Record
from backroom.runtime.model.events import ROOM_EVENTS
from backroom.runtime.model.pauses import Recess
from backroom.runtime.model.seating import Seating
from backroom.runtime.model.table import Table
from backroom.store.logs import EventRow, SnapshotRow

_NOT_JSON = object()


class Entry(Record):
    """An event in its place in the log. It cannot be written as JSON, so only what `PlayerView` makes of it is sent."""

    seq: int
    at: int  # Unix milliseconds
    event: Event
    _not_json: object = _NOT_JSON


class _Snapshot(Record):
    seating: Seating
    proof: Proof
    state: Any
    recess: Recess


def to_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def write_entry(entry: Entry) -> EventRow:
    event = entry.event
    return EventRow(entry.seq, str(event.__struct_config__.tag), event.version, to_text(event), entry.at)


def read_entry(game: Game[Any, Any], row: EventRow) -> Entry:
    event = _event_decoder(game).decode(row.body)
    if row.version != event.version:
        raise RuntimeError(f"This version of Backroom cannot read version {row.version} of the event {row.type}.")
    return Entry(row.seq, row.at, event)


def write_snapshot(table: Table) -> SnapshotRow | None:
    """Gives none for a state that would not come back as it is."""
    row = SnapshotRow(
        table.seq, code_version(), to_text(_Snapshot(table.seating, table.proof, table.state, table.recess))
    )
    return row if read_snapshot(table, row) == table else None


def read_snapshot(table: Table, row: SnapshotRow) -> Table | None:
    try:
        snapshot = msgspec.json.decode(row.body, type=_Snapshot)
        state = (
            None if snapshot.state is None else msgspec.convert(snapshot.state, table.game.state_type, str_keys=True)
        )
    except (msgspec.DecodeError, TypeError):
        return None
    seating, proof, recess = snapshot.seating, snapshot.proof, snapshot.recess
    return replace(table, seq=row.seq, seating=seating, proof=proof, state=state, recess=recess)


@cache
def code_version() -> str:
    """Changes with any source that could change what a log replays to."""
    package = Path(backroom.__file__).parent
    sources = sorted(path for layer in ("core", "games", "runtime") for path in (package / layer).rglob("*.py"))
    digest = hashlib.sha256(version("backroom").encode())
    for path in sources:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


@cache
def _event_decoder(game: Game[Any, Any]) -> msgspec.json.Decoder[Event]:
    kinds: list[Any] = [*ROOM_EVENTS, Joined, Left, *game.event_types]
    return msgspec.json.Decoder(reduce(or_, kinds))
