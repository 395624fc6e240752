"""Holds a room to what it told its players, and its ledger, ratings and tournaments to its logs."""

import json
from collections import Counter

from sqlalchemy import select

from backroom.features.ratings.formulas import FIRST_RATING
from backroom.features.tournaments import repository as tournaments_repository
from backroom.store.schema.ratings import rating_changes, ratings, results
from backroom.store.schema.tables import events, tables
from backroom.store.schema.tournaments import tournaments
from tests.features.chips import books

CHIPS_BROUGHT = {"seat_taken": ("buy_in", 1), "topped_up": ("amount", 1), "house_paid": ("amount", 1)}
CHIPS_TAKEN = {"cashed_out": ("amount", -1), "raked": ("amount", -1)}


def check_diary(diary, log):
    assert [event["seq"] for event in log] == list(range(1, len(log) + 1))
    assert len(log) >= diary.seq
    assert log[: len(diary.events)] == diary.events
    acted_on = Counter(event["nonce"] for event in log if event["type"] == "nonce_added")
    assert acted_on == Counter(diary.answered)


def check_ledger(connection):
    """Gives the number of tables that were played for stakes."""
    balances = books.audit(connection)
    rows = connection.execute(select(tables.c.id, tables.c.status, tables.c.options)).all()
    for_stakes = [row for row in rows if json.loads(row.options)["stakes"] and row.status != "waiting"]
    for table in for_stakes:
        held = balances.get(f"table:{table.id}", 0)
        assert held == (0 if table.status == "over" else _chips_by_the_log(connection, table.id)), table
    return len(for_stakes)


def check_ratings(connection):
    """Every table that was played out has one result, and each change of a rating begins where the last ended.

    Gives the number of results that were rated.
    """
    started = select(events.c.table_id).where(events.c.type == "table_started")
    played_out = connection.scalars(select(tables.c.id).where(tables.c.status == "over", tables.c.id.in_(started)))
    assert sorted(played_out) == sorted(filter(None, connection.scalars(select(results.c.table_id))))
    latest, games, rated = {}, Counter(), set()
    for change in connection.execute(select(rating_changes).order_by(rating_changes.c.result_id)):
        key = change.player_id, change.game
        assert change.rating_before == latest.get(key, FIRST_RATING), change
        latest[key], games[key] = change.rating_after, games[key] + 1
        rated.add(change.result_id)
    stored = {(row.player_id, row.game): (row.rating, row.games) for row in connection.execute(select(ratings))}
    assert stored == {key: (latest[key], games[key]) for key in latest}
    return len(rated)


def check_tournaments(connection):
    """Each match has had one table, and has a result just when that table is over. Gives the number that finished."""
    rows = connection.execute(select(tables.c.id, tables.c.status, tables.c.summary)).all()
    found = [
        tournaments_repository.find(connection, each) for each in connection.scalars(select(tournaments.c.id)).all()
    ]
    for tournament in found:
        own = (row for row in rows if json.loads(row.summary)["occasion"] == f"tournament:{tournament.id}")
        is_decided = {pairing.table: pairing.decision is not None for pairing in tournament.pairings if pairing.table}
        assert is_decided == {row.id: row.status == "over" for row in own}
    return sum(tournament.stage == "finished" for tournament in found)


def _chips_by_the_log(connection, table_id):
    ways = CHIPS_BROUGHT | CHIPS_TAKEN
    query = select(events.c.type, events.c.body).where(events.c.table_id == table_id, events.c.type.in_(ways))
    return sum(json.loads(body).get(ways[kind][0], 0) * ways[kind][1] for kind, body in connection.execute(query))
