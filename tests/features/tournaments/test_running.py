"""Tournaments in a club: tables, no-shows and corrections."""

import pytest

from backroom.core.errors import BadInput
from backroom.features.tournaments import commands, hooks, scheduler
from backroom.features.tournaments import repository as tournaments_repository
from backroom.features.tournaments.commands import ExtraTime, NewDirector, NewEntrant
from backroom.features.tournaments.plan import TournamentPlan
from backroom.features.tournaments.redrawing import PairingChange
from backroom.runtime.errors import NotYours, Stale
from backroom.runtime.requests import JoinRequest
from tests.features.tournaments.night import Night
from tests.people import add_member

pytestmark = pytest.mark.anyio


async def test_whoever_does_not_come_loses_unrated_but_not_to_an_outage_or_within_added_time(driver):
    night = await Night(driver).begin(4, rated=True, no_show_minutes=1)
    await night.sit("main-1-1", 4)
    await night.direct(commands.add_time, "main-1-1", ExtraTime(60), driver.club.table_admin)
    await driver.restart(outage_seconds=3600)
    assert (await night.match("main-1-2")).status == "waiting"
    await night.pass_minutes(1)
    assert ((await night.match("main-1-2")).winner, (await night.match("main-1-1")).missing) == (0, [night.players[1]])
    await night.pass_minutes(1)
    shown = await night.look()
    assert (shown.stage, shown.winners, [each.withdrawn for each in shown.entrants]) == (
        "finished",
        [4],
        [True] * 3 + [False],
    )
    assert (await night.tables("waiting"), await night.ratings()) == (0, {})

    await night.direct(commands.clear, "main-1-1")
    assert ((await night.look()).stage, (await night.match("main-1-1")).status) == ("playing", "waiting")


async def test_a_match_that_has_begun_outlasts_the_wait_and_can_be_given_time(driver):
    night = await Night(driver).begin(2, no_show_minutes=1, options={"bank_seconds": 600})
    table = await night.sit("main-1-1")
    await night.direct(commands.add_time, "main-1-1", ExtraTime(90), driver.club.table_admin)
    assert list((await driver.club.tables.show(None, table)).banks) == [690, 690]
    await night.pass_minutes(1)
    assert (await night.match("main-1-1")).status == "playing"
    assert await driver.database.read(tournaments_repository.due) == []


async def test_a_correction_redraws_later_matches_and_ratings_but_never_overwrites_a_result(driver):
    night = await Night(driver).begin(4, rated=True, lengths=(7,))
    await night.lose("main-1-1", 4)
    await night.lose("main-1-2", 3)
    await night.lose("main-2-1", 2)
    in_play, before = await night.sit("consolation-1-1"), await night.ratings()
    with pytest.raises(Stale, match=r"first clear it \(Final, match 1\)"):
        await night.rule("main-1-1", 4)
    await night.rule("main-1-1", 1, 6)
    assert await night.ratings() == before

    await night.direct(commands.clear, "main-2-1")
    await night.rule("main-1-1", 4, 2)
    assert await night.ratings() == {"Player 4": 1526, "Player 2": 1526, "Player 1": 1474, "Player 3": 1474}
    assert [(await night.match(match)).sides for match in ("main-2-1", "consolation-1-1")] == [(4, 2), (1, 3)]
    assert (await night.match("main-1-1")).corrected
    assert (await driver.club.tables.show(None, in_play)).ending == "closed"
    assert (await night.tables("waiting"), await night.tables("playing")) == (2, 0)


async def test_a_table_that_an_operator_closes_waits_for_the_director(driver):
    night = await Night(driver).begin(2)
    closed = await night.sit("main-1-1")
    await driver.database.write(driver.club.table_admin.close, closed)
    assert (await night.match("main-1-1")).status == "halted"
    await night.direct(commands.clear, "main-1-1")
    assert (await night.match("main-1-1")).table not in (closed, None)
    assert (await night.direct(commands.cancel)).stage == "cancelled"
    assert await night.tables("waiting") == 0


async def test_a_club_night_rates_players_with_no_account_and_takes_a_latecomer(driver):
    night = await Night(driver).announce(format="swiss", rounds=3, on_boards=True, rated=True, lengths=(7,))
    for name in ("Åsa", "the DIRECTOR", "Old Tom"):
        await night.direct(commands.add_entrant, NewEntrant((name,)))
    with pytest.raises(BadInput, match="Old Tom is entered already"):
        await night.direct(commands.add_entrant, NewEntrant(("old  tom",)))
    await night.direct(scheduler.start)
    await night.direct(commands.add_entrant, NewEntrant(("Late",)))
    for winner, score in ((3, None), (1, 7)):
        with pytest.raises(BadInput):
            await night.rule("main-1-1", winner, score)
    await night.rule("main-1-1", 1, 3)
    shown = await night.rule("main-1-1", 1, 3)
    assert await night.ratings() == {"Åsa": 1526, "The director": 1474}
    assert [(each.sides, each.status) for each in shown.rounds[1].pairings] == [
        ((1, 3), "on-a-board"),
        ((2, 4), "on-a-board"),
    ]
    (game,) = (await driver.club.ratings.history(None, night.director)).games
    assert (game.table, game.verdict, [side.score for side in game.sides]) == (None, "lost", [3, 7])

    shown = await night.rule("main-1-1", 2, walkover=True)
    assert await night.ratings() == {}
    assert [each.sides for each in shown.rounds[1].pairings] == [(1, 3), (2, 4)]
    assert await driver.sql("SELECT id FROM tables") == []


async def test_a_members_word_decides_his_tournament_and_no_rating(driver):
    night = await Night(driver).announce(2, operator=False, rated=True)
    await driver.database.write(add_member, "Dora", False)
    with pytest.raises(NotYours, match="members sign themselves up"):
        await night.direct(commands.add_entrant, NewEntrant(("Dora",)))
    with pytest.raises(NotYours):
        await night.tournaments.direct(night.players[1], night.id, "tried", scheduler.start)
    await night.direct(scheduler.start)
    await night.lose("main-1-1", 2)
    as_played = await night.ratings()
    assert (await night.rule("main-1-1", 2)).winners == [2]
    assert await night.ratings() == as_played != {}
    assert (await night.direct(commands.hand_over, NewDirector("dora"))).director.name == "Dora"


async def test_a_guest_from_an_earlier_night_is_entered_by_his_name_and_keeps_it(driver):
    night = await Night(driver).announce(1)
    await driver.guest("Player 1")  # a namesake who has entered nothing
    night.id = (await night.tournaments.announce(night.director, TournamentPlan("Next", "standard"))).id
    (entrant,) = (await night.direct(commands.add_entrant, NewEntrant(("player 1",)))).entrants
    assert [(each.id, each.name) for each in entrant.players] == [(night.players[1], "Player 1")]

    night.director, _ = await driver.database.write(add_member, "Dora", False)
    night.id = (await night.tournaments.announce(night.director, TournamentPlan("Her own", "standard"))).id
    with pytest.raises(NotYours, match="guests sign themselves up"):
        await night.direct(commands.add_entrant, NewEntrant(("Player 1",)))


async def test_nobody_escapes_a_rated_match_by_withdrawing(driver):
    night = await Night(driver).begin(3, format="league", rated=True)
    await night.sit("main-1-1")
    with pytest.raises(Stale, match="finish or resign"):
        await night.tournaments.do(night.players[2], night.id, commands.leave, night.players[2])
    assert await night.tables("playing") == 1
    await driver.database.write(hooks.withdraw_player, night.players[1])
    await driver.act(night.players[2], (await night.match("main-1-1")).table, "leave")
    shown = await night.look()
    assert (shown.stage, [(row.entrant, row.points) for row in shown.standings]) == (
        "finished",
        [(3, 2), (2, 1), (1, 0)],
    )


async def test_euchre_pairs_sit_opposite_and_those_who_come_alone_are_paired(driver):
    night = await Night(driver).announce(4, game="euchre", lengths=(10,), rated=True)
    one, two, three, four = night.players.values()
    await night.sign_up(three, partner=1)
    await night.sign_up(driver.ann)
    with pytest.raises(BadInput, match="only two"):
        await night.sign_up(driver.ben, partner=1)
    assert (await night.direct(scheduler.start)).round_count == 1
    table = (await night.match("main-1-1")).table
    for player in (four, three, two, one):
        seated = await driver.club.tables.join(player, table, JoinRequest())
    assert [seat.player for seat in seated.seats] == [one, two, three, four]
    await driver.act(three, table, "leave")
    assert (await night.look()).winners == [2]
    await night.rule("main-1-1", 1, 4)
    changes = (await driver.club.ratings.at_table(None, table)).changes
    assert [changes[player].change > 0 for player in (one, two, three, four)] == [True, False, True, False]


@pytest.mark.parametrize(("guests", "stage"), [(2, "playing"), (1, "signing-up")])
async def test_it_starts_by_itself_if_enough_have_come(driver, monkeypatch, guests, stage):
    starts_at = 4_000_000_000
    night = await Night(driver).announce(guests, starts_at=starts_at)
    assert (await night.look()).stage == "signing-up"
    for module in (tournaments_repository, scheduler):
        monkeypatch.setattr(module, "wall_time", lambda: starts_at * 1000)
    assert (await night.look()).stage == stage
    assert await driver.database.read(tournaments_repository.due) == []


async def test_seeds_go_by_rating(driver):
    night = await Night(driver).announce(3)
    table = await driver.sit("standard", night.players[1], night.players[3], rated=True)
    await driver.act(night.players[1], table, "leave")
    assert [entrant.number for entrant in (await night.direct(scheduler.start)).entrants] == [3, 2, 1]


async def social(driver, guests, **plan):
    return await Night(driver).begin(guests, game="euchre", format="social", **{"lengths": (1,), "rounds": 2} | plan)


def at_table(pairing):
    return [*pairing.sides, *pairing.partners]


async def test_a_social_is_played_at_tables_of_fixed_deals_and_each_keeps_his_score(driver):
    night = await social(driver, 5, rated=True)
    for match in ("main-1-1", "main-2-1"):
        pairing = await night.match(match)
        company = [night.players[number] for number in at_table(pairing)]
        table = await driver.play(await night.sit(match, *at_table(pairing)), *company)
        assert ([seat.player for seat in table.seats], table.view.deals_counted) == (company, 1)
        assert (await night.match(match)).scores == table.view.scores
        await driver.restart()
    assert (await night.look()).stage == "finished"

    await night.rule("main-2-1", scores=(2, 2))
    games = (await driver.club.ratings.history(None, company[2])).games
    assert (games[0].verdict, [side.score for side in games[0].sides]) == ("drawn", [2, 2])
    assert (await night.look()).standings[0].points >= 2


async def test_at_a_social_whoever_sits_out_takes_the_chair_of_one_who_does_not_come(driver):
    night = await social(driver, 5, no_show_minutes=1)
    absent, *others = at_table(await night.match("main-1-1"))
    first = await night.sit("main-1-1", *others)
    await night.pass_minutes(1)
    pairing = await night.match("main-1-1")
    assert (sorted([absent, *at_table(pairing)]), pairing.status) == ([1, 2, 3, 4, 5], "waiting")
    assert ((await driver.club.tables.show(None, first)).ending, await night.tables("waiting")) == ("closed", 1)


async def test_a_social_that_ended_for_want_of_players_goes_on_with_a_substitute_whom_the_director_enters(driver):
    night = await social(driver, 4, on_boards=True)
    assert (await night.direct(commands.withdraw, 4)).ended_early
    with pytest.raises(Stale, match="no more entries"):
        await night.sign_up(await driver.guest("A passer-by"))
    shown = await night.direct(commands.add_entrant, NewEntrant(("Kim",)))
    assert (shown.stage, shown.ended_early) == ("playing", False)
    assert sorted(at_table(shown.rounds[-1].pairings[0])) == [1, 2, 3, 5]


async def test_no_withdrawal_or_change_by_hand_stops_a_socials_table_in_play(driver):
    night = await social(driver, 5)
    leaver, *others = four = at_table(await night.match("main-1-1"))
    table = await night.sit("main-1-1", *four)
    with pytest.raises(Stale, match="being played"):
        await night.direct(commands.change_pairing, "main-1-1", PairingChange(others[0], leaver))
    await night.tournaments.do(night.players[leaver], night.id, commands.leave, night.players[leaver])
    assert (await night.match("main-1-1")).status == "playing"
    await driver.act(night.players[leaver], table, "leave")
    assert (await night.match("main-1-1")).scores == (0, 2)
    assert leaver not in at_table(await night.match("main-2-1"))
    with pytest.raises(Stale, match="correct its score"):
        await night.direct(commands.clear, "main-1-1")


async def test_a_change_by_hand_reopens_only_the_tables_that_it_touches(driver):
    night = await Night(driver).begin(5, format="swiss")
    before = [(await night.match(match)).table for match in ("main-1-1", "main-1-2")]
    shown = await night.direct(commands.change_pairing, "main-1-3", PairingChange(1, 5))
    assert [(each.sides, each.table in before) for each in shown.rounds[0].pairings] == [
        ((5, 3), False),
        ((2, 4), True),
        ((1, 0), False),
    ]
    assert await night.tables("waiting") == 2


async def test_pairs_who_signed_up_are_parted_if_it_becomes_a_social(driver):
    night = await Night(driver).announce(1, game="euchre")
    await night.sign_up(driver.ann, partner=1)
    plan = TournamentPlan("Friday", "euchre", "social")
    shown = await night.direct(commands.replan, plan, driver.club.table_admin)
    assert (shown.team_size, [len(each.players) for each in shown.entrants]) == (1, [1, 1])
