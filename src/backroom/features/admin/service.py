"""Everything that an operator can ask, from the pages or the command line. `actor` is none for the latter."""

from backroom.core.stakes import RakeSchedule
from backroom.features.accounts import invitations, passwords
from backroom.features.accounts.access import ClubSettings
from backroom.features.accounts.invitations import ClubInvitation, NewInvitation
from backroom.features.accounts.membership import SignUpDetails, find_player
from backroom.features.accounts.names import read_name
from backroom.features.admin import audit_log, players, set_up, settings
from backroom.features.admin.audit_log import AuditLine
from backroom.features.admin.players import ChipGrant, PlayerChange
from backroom.features.admin.set_up import ClubSetUp
from backroom.features.admin.settings import ClubSettingsChange, UnfinishedTable
from backroom.features.chat import reports
from backroom.features.chat.reports import Report
from backroom.features.chips import service as chips_service
from backroom.runtime.model.events import PlayerId
from backroom.runtime.table_admin import TableAdmin
from backroom.store.database import Database
from backroom.store.players import Person, search

MOST_PLAYERS_LISTED = 100


class AdminService:
    def __init__(self, database: Database, table_admin: TableAdmin) -> None:
        self._database, self._table_admin = database, table_admin

    async def new_set_up_link(self) -> str | None:
        return await self._database.write(set_up.new_link)

    async def check_set_up_link(self, code: str) -> None:
        await self._database.read(set_up.check_link, code)

    async def set_up_club(self, player: PlayerId | None, asked: ClubSetUp, browser: str) -> tuple[Person, str | None]:
        await self.check_set_up_link(asked.code)  # so that a stranger cannot have passwords hashed
        account = None
        if asked.name is not None and asked.password is not None:
            name = read_name(asked.name)
            hashed = await passwords.hash_of(passwords.read_password(asked.password, name))
            account = SignUpDetails(name, hashed, None, browser)
        return await self._database.write(set_up.set_up, player, asked, account)

    async def change_settings(self, actor: PlayerId | None, change: ClubSettingsChange) -> ClubSettings:
        return await self._database.write(settings.change_settings, actor, change)

    async def invitations(self) -> list[ClubInvitation]:
        return await self._database.read(invitations.listed)

    async def ended_invitations(self) -> list[ClubInvitation]:
        return await self._database.read(invitations.ended)

    async def invite(self, actor: PlayerId | None, note: str, uses: int, days: int) -> NewInvitation:
        return await self._database.write(settings.invite, actor, note, uses, days)

    async def withdraw_invitation(self, actor: PlayerId | None, invitation_id: str) -> None:
        await self._database.write(settings.withdraw_invitation, actor, invitation_id)

    async def players(self, text: str = "") -> list[Person]:
        return await self._database.read(search, text, MOST_PLAYERS_LISTED)

    async def player(self, player: PlayerId) -> Person:
        return await self._database.read(find_player, player)

    async def player_called(self, name: str) -> Person:
        return await self._database.read(players.called, name)

    async def add_member(self, actor: PlayerId | None, name: str, password: str, *, operator: bool = False) -> Person:
        name = read_name(name)
        hashed = await passwords.hash_of(passwords.read_password(password, name))
        return await self._database.write(players.add_member, actor, name, hashed, operator)

    async def reset_password(self, actor: PlayerId | None, player: PlayerId, password: str) -> Person:
        hashed = await passwords.hash_of(passwords.read_password(password, (await self.player(player)).name))
        return await self._database.write(players.reset_password, actor, player, hashed)

    async def change_player(self, actor: PlayerId | None, player: PlayerId, change: PlayerChange) -> Person:
        return await self._database.write(players.change_player, actor, self._table_admin, player, change)

    async def balance(self, player: PlayerId) -> int:
        """Looking opens no account: one who has none yet will start with the usual chips."""
        wallet = await self._database.read(chips_service.wallet, player)
        return wallet.balance if wallet else chips_service.STARTING_GRANT

    async def grant_chips(self, actor: PlayerId | None, player: PlayerId, grant: ChipGrant) -> int:
        return await self._database.write(players.grant_chips, actor, player, grant)

    async def reports(self) -> list[Report]:
        return await self._database.read(reports.listed)

    async def count_reports(self) -> int:
        return await self._database.read(reports.count_unsettled)

    async def settle_report(self, actor: PlayerId | None, report_id: str) -> None:
        await self._database.write(settings.settle_report, actor, report_id)

    async def tables(self) -> list[UnfinishedTable]:
        return await self._database.read(settings.unfinished_tables)

    async def close_table(self, actor: PlayerId | None, table_id: str) -> None:
        await self._database.write(settings.close_table, actor, self._table_admin, table_id)

    async def rake(self) -> RakeSchedule:
        return await self._database.read(chips_service.rake_schedule)

    async def set_rake(self, actor: PlayerId | None, schedule: RakeSchedule) -> None:
        await self._database.write(settings.set_rake, actor, schedule)

    async def audit_log(self, before: str | None = None, limit: int = audit_log.PAGE) -> list[AuditLine]:
        return await self._database.read(audit_log.lines, before, limit)
