"""The secrets behind commitments. They are kept apart from the log, which is sent to players."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select

from backroom.store.bulk import Bulk
from backroom.store.errors import Conflict
from backroom.store.pipeline import deferred
from backroom.store.schema.tables import commitments, secrets

_KEEP = deferred(insert(secrets))
_OF_ROUNDS = Bulk(
    "SELECT table_id, (SELECT secret FROM secrets WHERE table_id = given.table_id AND round = given.round)"
    " FROM {given}",
    (secrets.c.table_id, secrets.c.round),
)


def keep(connection: Connection, table_id: str, round_number: int, secret: bytes) -> None:
    connection.execute(_KEEP, {"table_id": table_id, "round": round_number, "secret": secret})


def of_rounds(connection: Connection, rounds: Sequence[tuple[str, int]]) -> dict[str, bytes]:
    """For one round of each table."""
    return {table_id: bytes(secret) for table_id, secret in _OF_ROUNDS.fetch(connection, rounds)}


def promise(connection: Connection, player_id: str, commitment: str, secret: bytes, now: int) -> None:
    values = {"commitment": commitment, "player_id": player_id, "secret": secret, "created_at": now}
    connection.execute(insert(commitments), values)


def promised(connection: Connection, player_id: str, commitment: str) -> bytes | None:
    query = select(commitments.c.secret).filter_by(commitment=commitment, player_id=player_id)
    secret: bytes | None = connection.scalar(query)
    return secret


def use_promise(connection: Connection, commitment: str) -> None:
    """Two tables must never share a secret, or the end of one would show the dice of the other."""
    if not connection.execute(delete(commitments).filter_by(commitment=commitment)).rowcount:
        raise Conflict("The commitment has been used.")


def forget_all_promises(connection: Connection) -> None:
    connection.execute(delete(commitments))


def forget_promises(connection: Connection, made_before: int) -> None:
    connection.execute(delete(commitments).where(commitments.c.created_at < made_before))
