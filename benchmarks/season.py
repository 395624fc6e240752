"""What a player's season costs as it grows, and what his import costs everybody else.

python benchmarks/season.py MATCH... [--matches 2000 20000] [--only pages|import]

`pages` fills an SQLite room with copies of those matches, reviewed at 0 plies, and gives this process's CPU time for
each answer. `import` has one player send a zip of them to a running room, and gives times by the clock.
"""

import argparse
import asyncio
import gc
import io
import tempfile
import time
import zipfile
from contextlib import closing
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import httpx
import msgspec
from msgspec.structs import asdict, replace
from profiles import AT_ONCE, milliseconds
from sqlalchemy import insert
from stalls import AgainstBots, slowest
from wires import room

from backroom.features.own_season.repository import OwnSeason
from backroom.features.own_season.service import match_list, search_results, season_view
from backroom.runtime.encoding import to_text
from backroom.store import players
from backroom.store.database import Database
from backroom.store.schema.reviews import review_games, review_indexes, review_readers, reviews
from backroom.study.backgammon.formats.files import read_match, write_match
from backroom.study.backgammon.review.judge import review_game
from backroom.study.backgammon.review.summary import Outline
from backroom.study.backgammon.season.filters import MatchFilter, Search
from backroom.study.backgammon.season.index import LAYOUT, index_game

PLAYER, OPPONENTS, DAYS = "player", 150, 1500
COPIES_IMPORTED, SECONDS = 2000, 3
SEARCHES = {
    "every decision, worst first": Search(),
    "blunders in holding games": Search(kind="holding-game", loss_from=0.12),
    "positions like one": Search(like="21x2 13x3 8x3 6x3 5x2 4x2 | 13x4 8x3 7x2 6x4 5x2"),
}
SHORT_MATCH = (
    "1 point match\nGame 1\nBen : 0    {} : 0\n1) 31: 8/5 6/5    65: 24/13\n2) 42: 8/4 6/4    43: 13/9 13/10\n"
)


def copy_of(match, number):
    day = date(2027, 1, 1) + timedelta(number % DAYS)
    details = replace(match.details, date=day.isoformat(), event=f"Event {number % DAYS // 30}")
    return replace(match, players=("Ann", f"Opponent {number % OPPONENTS}"), details=details)


def indexes_of(games):
    return [{"place": place, **asdict(each)} for place, game in enumerate(games) for each in index_game(game, place)]


def fill(connection, matches, indexes, numbers):
    outlines = {str(at): to_text(Outline.of(copy_of(matches[at % len(matches)], at))) for at in numbers}
    rows = {
        reviews: [{"id": key, "outline": text, "created_at": 0, "layout": LAYOUT} for key, text in outlines.items()],
        review_readers: [
            {"review_id": str(at), "player_id": PLAYER, "played_as": "[0]", "added_at": at} for at in numbers
        ],
        review_indexes: [{"review_id": str(at), **each} for at in numbers for each in indexes[at % len(matches)]],
    }
    for table, values in rows.items():
        connection.execute(insert(table), values)


def store_games_found(connection, reviewed):
    """Only these games are read whole, and 20,000 matches of them would fill the disk."""
    own = OwnSeason(connection, PLAYER, SEARCHES.values())
    for at in (hit.address for wanted in SEARCHES.values() for hit in own.search(wanted).hits(0, 12)):
        body = to_text(reviewed[int(at.match) % len(reviewed)][at.place])
        row = {"review_id": at.match, "place": at.place, "done": True, "length": 0, "body": body, "queued_at": 0}
        connection.execute(insert(review_games).prefix_with("OR IGNORE"), row)


def measure(connection):
    answers = {
        "the season": partial(season_view, connection, PLAYER, MatchFilter()),
        "a page of matches": partial(match_list, connection, PLAYER, MatchFilter(), 1),
        **{name: partial(search_results, connection, PLAYER, wanted, 1) for name, wanted in SEARCHES.items()},
    }
    costs = {name: milliseconds(lambda ask=ask: msgspec.json.encode(ask()), repeats=3) for name, ask in answers.items()}
    return answers["the season"]().report.decisions, costs


async def pages(matches, sizes, folder):
    reviewed = [[review_game(game, match.length, 0) for game in match.games] for match in matches]
    indexes = [indexes_of(games) for games in reviewed]
    gc.disable()  # as it is while the room answers a request
    with closing(Database(f"sqlite:///{folder}/pages.db")) as database:
        await database.write(players.enrol, PLAYER, "Ann", 0)
        for start, size in zip([0, *sizes], sizes, strict=False):
            for first in range(start, size, AT_ONCE):
                await database.write(fill, matches, indexes, range(first, min(first + AT_ONCE, size)))
            await database.write(store_games_found, reviewed)
            decisions, costs = await database.read(measure)
            print(f"With {size:,} matches and {decisions:,} decisions of his, in ms:")
            for name, cost in costs.items():
                print(f"  {name:<30}{cost:8.0f}", flush=True)


async def guest(port, name):
    client = httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}/api", timeout=None, trust_env=False)
    client.headers["authorization"] = f"Bearer {(await client.post('/guests', json={'name': name})).json()['token']}"
    return client


async def seconds_to_review(client, opponent):
    began = time.perf_counter()
    review = (await client.post("/reviews", content=SHORT_MATCH.format(opponent))).json()
    while (await client.get(f"/reviews/{review['id']}/games/0")).status_code != 200:
        await asyncio.sleep(0.02)
    return time.perf_counter() - began


async def importing(matches, folder):
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as files:
        for number in range(COPIES_IMPORTED):
            files.writestr(f"{number}.mat", write_match(copy_of(matches[number % len(matches)], number), ".mat"))
    with room(f"sqlite:///{folder}/import.db") as (port, _):
        ann, ben = await guest(port, "Ann"), await guest(port, "Ben")
        table = await AgainstBots().sit(port, "standard", ["bot:beginner"], length=0, cube=False)
        await seconds_to_review(ben, "To warm up")

        async def report(when):
            action, review = await slowest(table.act, SECONDS), await seconds_to_review(ben, when)
            print(f"{when}: a table's slowest turn {action:.0f} ms, a short review {review:.2f} s", flush=True)

        await report("In a quiet room")
        sending = asyncio.create_task(ann.post("/me/matches/zip", content=archive.getvalue()))
        for number in (1, 2, 3):
            await report(f"During the import, {number}")
        await sending
        await report("While it is reviewed")
        print(f"{(await ann.get('/me/matches')).json()['standing']['waiting']} of its matches still waited.")


async def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--matches", nargs="+", type=int, default=[2000, 20_000])
    parser.add_argument("--only", choices=["pages", "import"])
    given = parser.parse_args()
    matches = [read_match(path.read_bytes()) for path in given.files]
    with tempfile.TemporaryDirectory() as folder:
        if given.only != "import":
            await pages(matches, given.matches, folder)
        if given.only != "pages":
            await importing(matches, folder)


if __name__ == "__main__":
    asyncio.run(main())
