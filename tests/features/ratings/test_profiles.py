import asyncio
from collections import Counter

import msgspec
import pytest

from backroom.features.ratings import hooks as ratings_hooks
from backroom.features.ratings import service as ratings_service
from backroom.features.ratings import statistics
from backroom.features.ratings.result import GameResult, Side
from backroom.features.reviews import backlog, reviewer
from backroom.features.reviews import repository as reviews_repository
from backroom.runtime.errors import NotFound, NotYours
from backroom.study.backgammon.review.summary import Tally

pytestmark = pytest.mark.anyio

RACE = "12x3 9x3 6x3 | 12x3 9x3 6x3"


async def test_a_private_table_shows_only_on_its_players_own_profile(driver_on_each_database):
    driver = driver_on_each_database
    ann, ratings = driver.ann, driver.club.ratings
    await driver.act(driver.cy, await driver.sit("standard", ann, driver.cy), "leave")
    secret = await driver.sit("standard", ann, driver.ben, private=True, rated=True)
    await driver.act(driver.ben, secret, "leave")

    for viewer in (None, driver.cy):
        shown = msgspec.json.encode([await ratings.profile(viewer, ann), await ratings.history(viewer, ann)]).decode()
        assert driver.cy in shown
        assert secret not in shown
        assert driver.ben not in shown
    with pytest.raises(NotYours):
        await ratings.at_table(driver.cy, secret)
    assert [game.private for game in (await ratings.history(ann, ann)).games] == [True, False]
    assert [(await ratings.profile(viewer, ann)).careers[0].won for viewer in (ann, None)] == [2, 1]
    assert (await ratings.profile(driver.ben, ann)).against_you.won == 1


async def test_history_pages_through_every_game_once(driver_on_each_database):
    driver = driver_on_each_database
    ann, sides = driver.ann, (Side((driver.ann,), rank=0), Side(bots=("club",), rank=1))

    def fill(connection):
        games = [GameResult(("standard", "fevga")[n % 2], n // 7, sides, private=n % 3 == 0) for n in range(45)]
        return [ratings_hooks.enter(connection, game) for game in games]

    entered, seen, more = await driver.database.write(fill), [], True
    while more:
        page = await driver.club.ratings.history(ann, ann, before=seen[-1] if seen else None)
        seen, more = seen + [game.id for game in page.games], page.more
    assert seen == entered[::-1]
    assert [game.id for game in (await driver.database.read(ratings_service.export_player, ann)).games] == seen
    fevga = await driver.club.ratings.history(None, ann, "fevga")
    assert [game.id for game in fevga.games] == [entered[n] for n in range(43, 0, -2) if n % 3]
    (rival,) = (await driver.club.ratings.profile(None, ann, "fevga")).rivals
    assert (rival.bot, rival.won) == ("club", 15)


async def test_nobody_and_nothing_have_no_profile(driver):
    for player, game in (("nobody", None), ("\x00", None), (driver.ann, "chess")):
        with pytest.raises(NotFound):
            await driver.club.ratings.profile(None, player, game)


async def played_race(driver):
    """Gives the table, and Ann's throws as its events tell them."""
    table = await driver.sit("standard", driver.ann, driver.ben, length=1, position=RACE)
    await driver.play(table, driver.ann, driver.ben)
    thrown = [event for event in await driver.club.tables.events(None, table, 0) if event["type"] == "thrown"]
    own = (event for event in thrown if event["side"] == 0 and not event["opening"])
    return table, Counter(tuple(sorted(event["dice"], reverse=True)) for event in own)


async def counted_throws(driver):
    shown = (await driver.club.ratings.profile(None, driver.ann)).dice
    return Counter({roll.dice: roll.times for roll in shown.rolls})


async def test_each_throw_is_counted_once_for_its_thrower(driver_on_each_database):
    driver = driver_on_each_database
    _, throws = await played_race(driver)
    await asyncio.gather(
        statistics.count_queued(driver.club.table_cache, reviewer.note_performance),
        statistics.count_queued(driver.club.table_cache, reviewer.note_performance),
    )
    assert throws.total() >= 2
    assert await counted_throws(driver) == throws


async def test_no_figures_are_kept_for_one_who_was_deleted_before_his_table_was_read(driver):
    table, _ = await played_race(driver)
    await driver.club.personal_data.delete(await driver.club.ratings.person(driver.ann), "")
    tallies = msgspec.json.encode({side: Tally(plays=8) for side in (0, 1)}).decode()

    def review(connection):
        reviews_repository.save(connection, reviews_repository.ReviewRow("review", table, "{}", 0), 1, ["first"])
        backlog.finish_game(connection, backlog.next_game(connection), backlog.JudgedGame("", tallies, 0))

    await driver.database.write(review)
    await statistics.count_queued(driver.club.table_cache, reviewer.note_performance)
    for name in ("throws", "performances"):
        assert await driver.sql(f"SELECT DISTINCT player_id FROM {name}") == [(driver.ben,)]


def test_dice_are_judged_as_the_tables_of_chi_squared_have_it():
    fair = Counter({roll: round(3600 * chance) for roll, chance in statistics.CHANCES.items()})
    shown = statistics.compare_with_chance(fair)
    assert (shown.doublets, shown.pips, shown.p_value) == (600, 29_400, pytest.approx(1))
    assert {(face.times, face.expected) for face in shown.faces} == {(1200, 1200)}
    # Chi-squared is 2 * 40**2 / 100 = 32, and 31.41 is the 5% point for 20 degrees of freedom.
    loaded = fair + Counter({(6, 6): 40}) - Counter({(1, 1): 40})
    assert statistics.compare_with_chance(loaded).p_value == pytest.approx(0.0433, abs=0.0001)
    assert statistics.compare_with_chance(Counter({(6, 6): 9})).p_value is None


async def test_a_review_of_his_table_gives_a_player_his_pr(driver):
    table = await driver.sit("standard", driver.ann, driver.ben, private=True)
    await driver.act(driver.ben, table, "leave")
    tallies = msgspec.json.encode({0: Tally(plays=8, play_loss=0.05, cubes=2, cube_loss=0.05)}).decode()

    def review(connection):
        reviews_repository.save(
            connection, reviews_repository.ReviewRow("review", table, "{}", 0), 5, ["first", "second"]
        )
        while game := backlog.next_game(connection):
            reviewer.finish(connection, game, backlog.JudgedGame("", tallies, 0))
        reviewer.note_performance(connection, table)

    await driver.database.write(review)
    ratings = driver.club.ratings
    assert [(each.pr, each.decisions) for each in (await ratings.profile(driver.ann, driver.ann)).pr_graph] == [(5, 20)]
    assert (await ratings.history(driver.ann, driver.ann)).games[0].pr == 5
    assert (await ratings.profile(driver.ben, driver.ben)).pr_graph == []
    assert (await ratings.profile(None, driver.ann, "standard")).pr_graph == []
