"""A tournament outlasts restarts and faults, and two nodes share it."""

import asyncio

import pytest

from backroom.features.tournaments import repository as tournaments_repository
from tests.club_driver import ClubDriver
from tests.features.tournaments.night import Night

pytestmark = pytest.mark.anyio


async def test_five_players_play_to_the_end_through_a_restart_after_every_match(driver_on_each_database):
    night = await Night(driver_on_each_database).begin(5, rated=True, lengths=(3,), final_length=7)
    for match, loser in (("main-1-2", 5), ("main-2-2", 2), ("main-2-1", 1), ("consolation-1-1", 1), ("main-3-1", 3)):
        await night.lose(match, loser)
        await night.driver.restart()
    assert (await night.look()).stage == "playing"
    await night.lose("consolation-2-1", 2)
    shown = await night.look()
    assert (shown.stage, shown.winners, shown.consolation_winner) == ("finished", [4], 5)
    assert (await night.tables("over"), await night.tables("waiting")) == (6, 0)
    history = await night.driver.club.ratings.history(None, night.players[4])
    assert [(game.length, game.tournament.title) for game in history.games] == [
        (7, "Friday"),
        (3, "Friday"),
        (3, "Friday"),
    ]
    assert next(iter(await night.ratings())) == "Player 4"
    assert [each.winners[0].name for each in await night.tournaments.entered_by(night.players[1])] == ["Player 4"]


async def test_two_nodes_open_one_table_for_a_match(driver_on_each_database):
    night = await Night(driver_on_each_database).begin(4)
    other = ClubDriver(night.driver.database_url)
    await other.open()
    try:
        first, second = await night.sit("main-1-1"), await night.sit("main-1-2")
        await asyncio.gather(
            night.driver.act(night.players[4], first, "leave"), other.act(night.players[3], second, "leave")
        )
        await asyncio.gather(*(node.club.tournaments.run_due() for node in (night.driver, other) * 2))
    finally:
        await other.close()
    assert await night.tables("waiting") == 2
    assert [(await night.match(match)).sides for match in ("main-2-1", "consolation-1-1")] == [(1, 2), (4, 3)]


async def test_a_step_that_fails_half_way_leaves_no_table_and_is_taken_again(driver, monkeypatch):
    night = await Night(driver).begin(3)
    await night.lose("main-1-2", 3)
    with monkeypatch.context() as patch:
        patch.setattr(tournaments_repository, "save", lambda *_: 1 / 0)
        await night.tournaments.run_due()
    assert await night.tables("waiting") == 0
    await driver.restart()
    assert (await night.match("main-2-1")).status == "waiting"
    assert await night.tables("waiting") == 1
