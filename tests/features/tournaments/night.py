"""Runs one tournament in a club, for tests."""

from backroom.features.tournaments import commands, scheduler
from backroom.features.tournaments.commands import TournamentEntry
from backroom.features.tournaments.plan import TournamentPlan
from backroom.features.tournaments.rulings import MatchRuling
from backroom.runtime.requests import JoinRequest
from tests.people import add_member


class Night:
    """One tournament. Entrants are numbered, and seeded, from 1."""

    def __init__(self, driver):
        self.driver, self.players = driver, {}

    async def announce(self, guests=0, *, operator=True, game="standard", **plan):
        self.director, _ = await self.driver.database.write(add_member, "The director", operator)
        self.id = (await self.tournaments.announce(self.director, TournamentPlan("Friday", game, **plan))).id
        for number in range(1, guests + 1):
            self.players[number] = await self.driver.guest(f"Player {number}")
            await self.sign_up(self.players[number])
        return self

    async def begin(self, guests, **how):
        await (await self.announce(guests, **how)).direct(scheduler.start)
        return self

    @property
    def tournaments(self):
        return self.driver.club.tournaments

    async def sign_up(self, player, partner=None):
        return await self.tournaments.do(player, self.id, commands.sign_up, player, TournamentEntry(partner))

    async def direct(self, deed, *arguments):
        return await self.tournaments.direct(self.director, self.id, "tested", deed, *arguments)

    async def rule(self, match, *ruling, **more):
        return await self.direct(commands.rule, match, MatchRuling(*ruling, **more))

    async def look(self):
        await self.tournaments.run_due()
        return await self.tournaments.show(None, self.id)

    async def match(self, match):
        return next(each for one in (await self.look()).rounds for each in one.pairings if each.id == match)

    async def sit(self, match, *numbers):
        pairing = await self.match(match)
        for number in numbers or pairing.sides:
            await self.driver.club.tables.join(self.players[number], pairing.table, JoinRequest())
        return pairing.table

    async def lose(self, match, number):
        await self.driver.act(self.players[number], await self.sit(match), "leave")

    async def ratings(self):
        leaders = (await self.driver.club.ratings.leaderboard("standard")).leaders
        return {leader.player.name: leader.rating for leader in leaders}

    async def tables(self, status):
        return len(await self.driver.sql(f"SELECT id FROM tables WHERE status = '{status}'"))

    async def pass_minutes(self, minutes):
        for _ in range(20 * minutes):  # a longer silence would be an outage
            self.driver.wall_time += 3000
            await self.driver.club.table_cache.beat()
