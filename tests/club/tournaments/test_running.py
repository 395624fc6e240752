"""Tournaments in a club: tables, no-shows, corrections, kills and two nodes."""

import asyncio

import pytest

from backroom.club.errors import NotYours, Stale
from backroom.club.requests import Joining
from backroom.club.tournaments import deeds, personal, shelf, steward
from backroom.club.tournaments.deeds import Enrolment, ExtraTime, Handover, TournamentEntry
from backroom.club.tournaments.plan import TournamentPlan
from backroom.club.tournaments.rulings import MatchRuling
from backroom.core.errors import BadInput
from tests.club.evening import Evening
from tests.people import add_member

pytestmark = pytest.mark.anyio


class Night:
    """One tournament. Entrants are numbered, and seeded, from 1."""

    def __init__(self, evening):
        self.evening, self.players = evening, {}

    async def announce(self, guests=0, *, operator=True, game="standard", **plan):
        self.director, _ = await self.evening.database.write(add_member, "The director", operator)
        self.id = (await self.tournaments.announce(self.director, TournamentPlan("Friday", game, **plan))).id
        for number in range(1, guests + 1):
            self.players[number] = await self.evening.guest(f"Player {number}")
            await self.sign_up(self.players[number])
        return self

    async def begin(self, guests, **how):
        await (await self.announce(guests, **how)).direct(steward.start)
        return self

    @property
    def tournaments(self):
        return self.evening.club.tournaments

    async def sign_up(self, player, partner=None):
        return await self.tournaments.do(player, self.id, deeds.sign_up, player, TournamentEntry(partner))

    async def direct(self, deed, *arguments):
        return await self.tournaments.direct(self.director, self.id, "tested", deed, *arguments)

    async def rule(self, match, *ruling, **more):
        return await self.direct(deeds.rule, match, MatchRuling(*ruling, **more))

    async def look(self):
        await self.tournaments.attend()
        return await self.tournaments.show(None, self.id)

    async def match(self, match):
        return next(each for one in (await self.look()).rounds for each in one.pairings if each.id == match)

    async def sit(self, match, *numbers):
        pairing = await self.match(match)
        for number in numbers or pairing.sides:
            await self.evening.club.join(self.players[number], pairing.table, Joining())
        return pairing.table

    async def lose(self, match, number):
        await self.evening.act(self.players[number], await self.sit(match), "leave")

    async def ratings(self):
        leaders = (await self.evening.club.ratings.leaderboard("standard")).leaders
        return {leader.player.name: leader.rating for leader in leaders}

    async def tables(self, status):
        return len(await self.evening.sql(f"SELECT id FROM tables WHERE status = '{status}'"))

    async def pass_minutes(self, minutes):
        for _ in range(20 * minutes):  # a longer silence would be an outage
            self.evening.wall_time += 3000
            await self.evening.club.floor.beat()


async def test_five_players_play_to_the_end_through_a_restart_after_every_match(evening_on_each_database):
    night = await Night(evening_on_each_database).begin(5, rated=True, lengths=(3,), final_length=7)
    for match, loser in (("main-1-2", 5), ("main-2-2", 2), ("main-2-1", 1), ("consolation-1-1", 1), ("main-3-1", 3)):
        await night.lose(match, loser)
        await night.evening.restart()
    assert (await night.look()).stage == "playing"
    await night.lose("consolation-2-1", 2)
    shown = await night.look()
    assert (shown.stage, shown.winners, shown.consolation_winner) == ("finished", [4], 5)
    assert (await night.tables("over"), await night.tables("waiting")) == (6, 0)
    history = await night.evening.club.ratings.history(None, night.players[4])
    assert [(game.length, game.tournament.title) for game in history.games] == [
        (7, "Friday"),
        (3, "Friday"),
        (3, "Friday"),
    ]
    assert next(iter(await night.ratings())) == "Player 4"
    assert [each.winners[0].name for each in await night.tournaments.entered_by(night.players[1])] == ["Player 4"]


async def test_two_nodes_open_one_table_for_a_match(evening_on_each_database):
    night = await Night(evening_on_each_database).begin(4)
    other = Evening(night.evening.database_url)
    await other.open()
    try:
        first, second = await night.sit("main-1-1"), await night.sit("main-1-2")
        await asyncio.gather(
            night.evening.act(night.players[4], first, "leave"), other.act(night.players[3], second, "leave")
        )
        await asyncio.gather(*(node.club.tournaments.attend() for node in (night.evening, other) * 2))
    finally:
        await other.close()
    assert await night.tables("waiting") == 2
    assert [(await night.match(match)).sides for match in ("main-2-1", "consolation-1-1")] == [(1, 2), (4, 3)]


async def test_a_step_that_fails_half_way_leaves_no_table_and_is_taken_again(evening, monkeypatch):
    night = await Night(evening).begin(3)
    await night.lose("main-1-2", 3)
    with monkeypatch.context() as patch:
        patch.setattr(shelf, "save", lambda *_: 1 / 0)
        await night.tournaments.attend()
    assert await night.tables("waiting") == 0
    await evening.restart()
    assert (await night.match("main-2-1")).status == "waiting"
    assert await night.tables("waiting") == 1


async def test_whoever_does_not_come_loses_unrated_but_not_to_an_outage_or_within_added_time(evening):
    night = await Night(evening).begin(4, rated=True, no_show_minutes=1)
    await night.sit("main-1-1", 4)
    await night.direct(deeds.add_time, "main-1-1", ExtraTime(60), evening.club.arranger)
    await evening.restart(outage_seconds=3600)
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

    await night.direct(deeds.clear, "main-1-1")
    assert ((await night.look()).stage, (await night.match("main-1-1")).status) == ("playing", "waiting")


async def test_a_match_that_has_begun_outlasts_the_wait_and_can_be_given_time(evening):
    night = await Night(evening).begin(2, no_show_minutes=1, options={"bank_seconds": 600})
    table = await night.sit("main-1-1")
    await night.direct(deeds.add_time, "main-1-1", ExtraTime(90), evening.club.arranger)
    assert list((await evening.club.show(None, table)).banks) == [690, 690]
    await night.pass_minutes(1)
    assert (await night.match("main-1-1")).status == "playing"
    assert await evening.database.read(shelf.due) == []


async def test_a_correction_redraws_later_matches_and_ratings_but_never_overwrites_a_result(evening):
    night = await Night(evening).begin(4, rated=True, lengths=(7,))
    await night.lose("main-1-1", 4)
    await night.lose("main-1-2", 3)
    await night.lose("main-2-1", 2)
    in_play, before = await night.sit("consolation-1-1"), await night.ratings()
    with pytest.raises(Stale, match=r"first clear it \(Final, match 1\)"):
        await night.rule("main-1-1", 4)
    await night.rule("main-1-1", 1, 6)
    assert await night.ratings() == before

    await night.direct(deeds.clear, "main-2-1")
    await night.rule("main-1-1", 4, 2)
    assert await night.ratings() == {"Player 4": 1526, "Player 2": 1526, "Player 1": 1474, "Player 3": 1474}
    assert [(await night.match(match)).sides for match in ("main-2-1", "consolation-1-1")] == [(4, 2), (1, 3)]
    assert (await night.match("main-1-1")).corrected
    assert (await evening.club.show(None, in_play)).ending == "closed"
    assert (await night.tables("waiting"), await night.tables("playing")) == (2, 0)


async def test_a_table_that_an_operator_closes_waits_for_the_director(evening):
    night = await Night(evening).begin(2)
    closed = await night.sit("main-1-1")
    await evening.database.write(evening.club.arranger.close, closed)
    assert (await night.match("main-1-1")).status == "halted"
    await night.direct(deeds.clear, "main-1-1")
    assert (await night.match("main-1-1")).table not in (closed, None)
    assert (await night.direct(deeds.cancel)).stage == "cancelled"
    assert await night.tables("waiting") == 0


async def test_a_club_night_rates_players_with_no_account_and_takes_a_latecomer(evening):
    night = await Night(evening).announce(format="swiss", rounds=3, on_boards=True, rated=True, lengths=(7,))
    for name in ("Åsa", "the DIRECTOR", "Old Tom"):
        await night.direct(deeds.enrol, Enrolment((name,)))
    with pytest.raises(BadInput, match="Old Tom is entered already"):
        await night.direct(deeds.enrol, Enrolment(("old  tom",)))
    await night.direct(steward.start)
    await night.direct(deeds.enrol, Enrolment(("Late",)))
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
    (game,) = (await evening.club.ratings.history(None, night.director)).games
    assert (game.table, game.verdict, [side.score for side in game.sides]) == (None, "lost", [3, 7])

    shown = await night.rule("main-1-1", 2, walkover=True)
    assert await night.ratings() == {}
    assert [each.sides for each in shown.rounds[1].pairings] == [(1, 3), (2, 4)]
    assert await evening.sql("SELECT id FROM tables") == []


async def test_a_members_word_decides_his_tournament_and_no_rating(evening):
    night = await Night(evening).announce(2, operator=False, rated=True)
    await evening.database.write(add_member, "Dora", False)
    with pytest.raises(NotYours, match="members sign themselves up"):
        await night.direct(deeds.enrol, Enrolment(("Dora",)))
    with pytest.raises(NotYours):
        await night.tournaments.direct(night.players[1], night.id, "tried", steward.start)
    await night.direct(steward.start)
    await night.lose("main-1-1", 2)
    as_played = await night.ratings()
    assert (await night.rule("main-1-1", 2)).winners == [2]
    assert await night.ratings() == as_played != {}
    assert (await night.direct(deeds.hand_over, Handover("dora"))).director.name == "Dora"


async def test_nobody_escapes_a_rated_match_by_withdrawing(evening):
    night = await Night(evening).begin(3, format="league", rated=True)
    await night.sit("main-1-1")
    with pytest.raises(Stale, match="finish or resign"):
        await night.tournaments.do(night.players[2], night.id, deeds.leave, night.players[2])
    assert await night.tables("playing") == 1
    await evening.database.write(personal.forget, night.players[1])
    await evening.act(night.players[2], (await night.match("main-1-1")).table, "leave")
    shown = await night.look()
    assert (shown.stage, [(row.entrant, row.points) for row in shown.standings]) == (
        "finished",
        [(3, 2), (2, 1), (1, 0)],
    )


async def test_euchre_pairs_sit_opposite_and_those_who_come_alone_are_paired(evening):
    night = await Night(evening).announce(4, game="euchre", lengths=(10,), rated=True)
    one, two, three, four = night.players.values()
    await night.sign_up(three, partner=1)
    await night.sign_up(evening.ann)
    with pytest.raises(BadInput, match="only two"):
        await night.sign_up(evening.ben, partner=1)
    assert (await night.direct(steward.start)).round_count == 1
    table = (await night.match("main-1-1")).table
    for player in (four, three, two, one):
        seated = await evening.club.join(player, table, Joining())
    assert [seat.player for seat in seated.seats] == [one, two, three, four]
    await evening.act(three, table, "leave")
    assert (await night.look()).winners == [2]
    await night.rule("main-1-1", 1, 4)
    changes = (await evening.club.ratings.at_table(None, table)).changes
    assert [changes[player].change > 0 for player in (one, two, three, four)] == [True, False, True, False]


@pytest.mark.parametrize(("guests", "stage"), [(2, "playing"), (1, "signing-up")])
async def test_it_starts_by_itself_if_enough_have_come(evening, monkeypatch, guests, stage):
    starts_at = 4_000_000_000
    night = await Night(evening).announce(guests, starts_at=starts_at)
    assert (await night.look()).stage == "signing-up"
    for module in (shelf, steward):
        monkeypatch.setattr(module, "wall_time", lambda: starts_at * 1000)
    assert (await night.look()).stage == stage
    assert await evening.database.read(shelf.due) == []


async def test_seeds_go_by_rating(evening):
    night = await Night(evening).announce(3)
    table = await evening.sit("standard", night.players[1], night.players[3], rated=True)
    await evening.act(night.players[1], table, "leave")
    assert [entrant.number for entrant in (await night.direct(steward.start)).entrants] == [3, 2, 1]
