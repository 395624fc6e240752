"""Players, and the tokens by which they are known."""

from collections.abc import Collection

from sqlalchemy import Connection, insert, select, update

from backroom.store.schema import players, tokens


def add(connection: Connection, player_id: str, name: str, token_digest: str, now: int) -> None:
    connection.execute(insert(players).values(id=player_id, name=name, created_at=now))
    connection.execute(insert(tokens).values(digest=token_digest, player_id=player_id, created_at=now))


def owner_of_token(connection: Connection, token_digest: str) -> str | None:
    owner: str | None = connection.scalar(select(tokens.c.player_id).where(tokens.c.digest == token_digest))
    return owner


def names(connection: Connection, player_ids: Collection[str]) -> dict[str, str]:
    rows = connection.execute(select(players.c.id, players.c.name).where(players.c.id.in_(player_ids)))
    return {row.id: row.name for row in rows}


def rename(connection: Connection, player_id: str, name: str) -> None:
    connection.execute(update(players).where(players.c.id == player_id).values(name=name))
