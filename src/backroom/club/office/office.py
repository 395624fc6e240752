"""Everything that an operator can ask, from the pages or the command line. `actor` is none for the latter."""

from backroom.club.arranging import Arranger
from backroom.club.chips import accounts
from backroom.club.events import PlayerId
from backroom.club.guests import Guests
from backroom.club.lobby import reports
from backroom.club.lobby.reports import Report
from backroom.club.office import audit, house, players
from backroom.club.office.audit import AuditLine
from backroom.club.office.house import Alteration, UnfinishedTable
from backroom.club.office.players import Ruling
from backroom.club.people import invitations, passwords
from backroom.club.people.door import Premises
from backroom.club.people.invitations import ClubInvitation, NewInvitation
from backroom.club.people.names import read_name
from backroom.core.stakes import RakeSchedule
from backroom.store.database import Database
from backroom.store.players import Person, search

MOST_PLAYERS_LISTED = 100


class Office:
    def __init__(self, database: Database, guests: Guests, arranger: Arranger) -> None:
        self._database, self._doorman, self._arranger = database, guests.doorman, arranger

    async def premises(self) -> Premises:
        return await self._doorman.premises()

    async def alter(self, actor: PlayerId | None, alteration: Alteration) -> Premises:
        return await self._database.write(house.alter, actor, alteration)

    async def invitations(self) -> list[ClubInvitation]:
        return await self._database.read(invitations.listed)

    async def invite(self, actor: PlayerId | None, note: str, uses: int, days: int) -> NewInvitation:
        return await self._database.write(house.invite, actor, note, uses, days)

    async def withdraw_invitation(self, actor: PlayerId | None, invitation_id: str) -> None:
        await self._database.write(house.withdraw_invitation, actor, invitation_id)

    async def players(self, text: str = "") -> list[Person]:
        return await self._database.read(search, text, MOST_PLAYERS_LISTED)

    async def player(self, player: PlayerId) -> Person:
        return await self._database.read(players.find, player)

    async def player_called(self, name: str) -> Person:
        return await self._database.read(players.called, name)

    async def add_member(self, actor: PlayerId | None, name: str, password: str, *, operator: bool = False) -> Person:
        name = read_name(name)
        hashed = await passwords.hash_of(passwords.read_password(password, name))
        return await self._database.write(players.add_member, actor, name, hashed, operator)

    async def reset_password(self, actor: PlayerId | None, player: PlayerId, password: str) -> Person:
        hashed = await passwords.hash_of(passwords.read_password(password, (await self.player(player)).name))
        return await self._database.write(players.reset_password, actor, player, hashed)

    async def rule(self, actor: PlayerId | None, player: PlayerId, ruling: Ruling) -> Person:
        return await self._database.write(players.rule, actor, self._arranger, player, ruling)

    async def grant_chips(self, actor: PlayerId | None, player: PlayerId, amount: int) -> int:
        return await self._database.write(players.grant_chips, actor, player, amount)

    async def reports(self) -> list[Report]:
        return await self._database.read(reports.listed)

    async def count_reports(self) -> int:
        return await self._database.read(reports.count_open)

    async def settle_report(self, actor: PlayerId | None, report_id: str) -> None:
        await self._database.write(house.settle_report, actor, report_id)

    async def tables(self) -> list[UnfinishedTable]:
        return await self._database.read(house.unfinished_tables)

    async def close_table(self, actor: PlayerId | None, table_id: str) -> None:
        await self._database.write(house.close_table, actor, self._arranger, table_id)

    async def rake(self) -> RakeSchedule:
        return await self._database.read(accounts.rake_schedule)

    async def set_rake(self, actor: PlayerId | None, schedule: RakeSchedule) -> None:
        await self._database.write(house.set_rake, actor, schedule)

    async def audit_log(self, before: str | None = None, limit: int = audit.PAGE) -> list[AuditLine]:
        return await self._database.read(audit.lines, before, limit)
