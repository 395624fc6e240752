"""What the lobby costs in a crowded room with a long history, beside a plain list of tables read for each viewer.

python benchmarks/lobby.py [--tables 1000] [--finished 100000] [--db URL]

No action does any work for the lobby, so its cost does not depend on the rate of play. The rows are copies of one real
table's, each with two players of its own who are both here.
"""

import argparse
import asyncio
import statistics
import tempfile
import time

from sqlalchemy import insert, select

from backroom.features.lobby import inbox, matchmaking, overview, presence
from backroom.games.registry import GAMES
from backroom.runtime import listings
from backroom.runtime.clock import wall_time
from backroom.runtime.encoding import to_text
from backroom.runtime.requests import JoinRequest, NewTable
from backroom.server.club import Club
from backroom.store import players
from backroom.store.database import Database
from backroom.store.schema.tables import attendance, tables

REPEATS = 15
HOUR = 3_600_000


def crowd_the_room(connection, pair, live, finished):
    """Gives the players."""
    model, now = connection.execute(select(tables)).one()._asdict(), wall_time()
    people = [f"player{number:010}" for number in range(2 * live)]
    for player in people:
        players.enrol(connection, player, player, now)
    rows, seats = [], []
    for number in range(live + finished):
        two = people[2 * (number % live) :][:2]
        summary = model["summary"].replace(pair[0], two[0]).replace(pair[1], two[1])
        ending = {} if number < live else {"status": "over", "updated_at": now - HOUR - number}
        rows.append(model | {"id": f"table{number:011}", "opener_id": two[0], "summary": summary} | ending)
        seats += [{"table_id": rows[-1]["id"], "player_id": player, "current": number < live} for player in two]
    connection.execute(insert(tables), rows)
    connection.execute(insert(attendance), seats)
    presence._set_present(connection, "benchmark", to_text(people), now, now + HOUR)
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("ANALYZE")  # as autovacuum would have
    return people


async def measure(database, what, work, *arguments):
    times = []
    for _ in range(REPEATS):
        cpu, wall = time.process_time(), time.perf_counter()
        await database.read(work, *arguments)
        times.append((time.process_time() - cpu, time.perf_counter() - wall))
    cpu, wall = (1000 * statistics.median(column) for column in zip(*times, strict=True))
    print(f"{what:<58}{cpu:6.1f} ms of CPU{wall:8.1f} ms")


async def main(url, live, finished):
    database = Database(url)
    club = Club(database, GAMES)
    await club.table_cache.open()
    pair = [(await club.accounts.add_guest(name))[0].id for name in ("One", "Other")]
    table = await club.tables.open_table(pair[0], NewTable("standard", ("me", "open")))
    await club.tables.join(pair[1], table.id, JoinRequest())
    await club.table_cache.close()
    people = await database.write(crowd_the_room, pair, live, finished)
    wanted = matchmaking.WantedTable.of(people[0], GAMES["standard"], {}, 2)

    print(f"{live:,} tables in play, {len(people):,} players here, {finished:,} tables finished")
    await measure(database, "The overview, once for all viewers", overview.read_overview, GAMES)
    await measure(database, "Whose turn it is, once for all players", inbox.read_waiting_tables, people)
    await measure(database, "One inbox, when it has changed", inbox.read_inbox, GAMES, people[0], None)
    await measure(database, "Finding a table to pair at", matchmaking.find_table, wanted)
    await measure(database, "For comparison: GET /api/tables, for each viewer", listings.public_tables, None)
    print(f"The overview is {len(await club.lobby.overview()) / 1000:.0f} KB")
    database.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--finished", type=int, default=100_000)
    parser.add_argument("--db", help="an empty database; the default is SQLite in a temporary folder")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(asked.db or f"sqlite:///{folder}/room.db", asked.tables, asked.finished))
