from contextlib import closing

import pytest

from backroom.store import blunders, players, reviews
from backroom.store.database import Database


@pytest.mark.anyio
async def test_a_pile_is_gathered_once_and_keeps_what_was_learned(database_url, monkeypatch):
    monkeypatch.setattr(blunders, "LARGEST_PILE", 3)

    def work(connection):
        players.enrol(connection, "ann", "Ann", 0)
        reviews.save(connection, reviews.ReviewRow("review", None, "{}", 0), 0, ["game"])
        reviews.set_readers(connection, "review", {"ann": "[0]"}, 0)
        assert not blunders.ungathered(connection, "ann", 10)
        reviews.finish_game(connection, reviews.next_in_queue(connection), "judged", "{}")
        (game,) = blunders.ungathered(connection, "ann", 10)
        blunders.gather(connection, "ann", game, ["a", "b", "a", "c", "d"], 1)
        assert (blunders.counts(connection, "ann"), blunders.ungathered(connection, "ann", 10)) == ((3, 0), [])

        first = blunders.first_waiting(connection, "ann")
        blunders.settle(connection, "ann", first.id, 1, learned=False)
        assert blunders.first_waiting(connection, "ann") != first
        blunders.settle(connection, "ann", first.id, 1, learned=True)
        blunders.gather(connection, "ann", game, [first.decision], 2)
        assert blunders.counts(connection, "ann") == (0, 1)
        blunders.add(connection, "ann", first.decision, 3)
        assert blunders.counts(connection, "ann") == (1, 0)

    with closing(Database(database_url)) as database:
        await database.write(work)
