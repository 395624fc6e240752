"""The operator's routes and pages. Whatever changes anything is kept in the audit log."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from backroom.core.records import Record
from backroom.core.stakes import NO_RAKE, RakeSchedule
from backroom.features.accounts.access import ClubSettings
from backroom.features.accounts.identity import Operator
from backroom.features.accounts.invitations import ClubInvitation, NewInvitation
from backroom.features.accounts.passwords import made_up_password
from backroom.features.accounts.service import AccountService
from backroom.features.admin import audit_log
from backroom.features.admin.audit_log import AuditLine
from backroom.features.admin.players import ChipGrant, PlayerChange
from backroom.features.admin.service import AdminService
from backroom.features.admin.settings import RAKE_KINDS, ClubSettingsChange, UnfinishedTable, rake_words
from backroom.features.chat.reports import Report
from backroom.runtime.encoding import to_text
from backroom.runtime.live.table_cache import TableCache
from backroom.runtime.requests import Request as Body
from backroom.store.players import Person
from backroom.web.bodies import answer, documented, read
from backroom.web.request import service_of
from backroom.web.templates import PageRouter, render

router = APIRouter(prefix="/api/admin", tags=["operator"])
pages = PageRouter()

Search = Annotated[str, Query(max_length=200, description="An id, or part of a name.")]
Before = Annotated[
    str | None, Query(pattern="^[0-9a-f]{1,40}$", description="The `id` of the last line that you have.")
]


class NewMember(Body):
    name: str


class NewPassword(Record):
    player: Person
    password: str


class NewBalance(Record):
    balance: int


class InvitationTerms(Body):
    note: str = ""
    uses: int = 1
    days: int = 14


@router.patch("/club", **documented(ClubSettings, ClubSettingsChange))
async def alter_club(request: Request, operator: Operator) -> Response:
    """Names the club, or sets its door."""
    return answer(
        await service_of(request, AdminService).change_settings(operator, await read(request, ClubSettingsChange))
    )


@router.get("/invitations", **documented(list[ClubInvitation]))
async def invitations(request: Request, _operator: Operator) -> Response:
    """Those that are still good."""
    return answer(await service_of(request, AdminService).invitations())


@router.post("/invitations", **documented(NewInvitation, InvitationTerms))
async def invite(request: Request, operator: Operator) -> Response:
    """Its code is given only this once."""
    terms = await read(request, InvitationTerms)
    return answer(await service_of(request, AdminService).invite(operator, terms.note, terms.uses, terms.days))


@router.delete("/invitations/{invitation_id}", **documented(None))
async def withdraw_invitation(request: Request, operator: Operator, invitation_id: str) -> Response:
    """Those who have come in by it stay."""
    await service_of(request, AdminService).withdraw_invitation(operator, invitation_id)
    return answer(None)


@router.get("/players", **documented(list[Person]))
async def find_players(request: Request, _operator: Operator, search: Search = "") -> Response:
    """Members first, and then the newest."""
    return answer(await service_of(request, AdminService).players(search))


@router.post("/players", **documented(NewPassword, NewMember))
async def add_member(request: Request, operator: Operator) -> Response:
    """Makes a member, with a password to hand to him."""
    name, password = (await read(request, NewMember)).name, made_up_password()
    return answer(NewPassword(await service_of(request, AdminService).add_member(operator, name, password), password))


@router.patch("/players/{player_id}", **documented(Person, PlayerChange))
async def change_player(request: Request, operator: Operator, player_id: str) -> Response:
    """Bans, renames, promotes or labels a player, or undoes it."""
    return answer(
        await service_of(request, AdminService).change_player(operator, player_id, await read(request, PlayerChange))
    )


@router.post("/players/{player_id}/password", **documented(NewPassword))
async def reset_password(request: Request, operator: Operator, player_id: str) -> Response:
    """Makes up a new password, and ends his sign-ins and API tokens."""
    password = made_up_password()
    admin = service_of(request, AdminService)
    return answer(NewPassword(await admin.reset_password(operator, player_id, password), password))


@router.post("/players/{player_id}/chips", **documented(NewBalance, ChipGrant))
async def grant_chips(request: Request, operator: Operator, player_id: str) -> Response:
    """The amount is in hundredths. With a `command`, the grant is made once however often it is sent."""
    grant = await read(request, ChipGrant)
    return answer(NewBalance(await service_of(request, AdminService).grant_chips(operator, player_id, grant)))


@router.get("/reports", **documented(list[Report]))
async def reports(request: Request, _operator: Operator) -> Response:
    """Those not yet settled, the oldest first."""
    return answer(await service_of(request, AdminService).reports())


@router.post("/reports/{report_id}/settle", **documented(None))
async def settle_report(request: Request, operator: Operator, report_id: str) -> Response:
    """Takes it off the list."""
    await service_of(request, AdminService).settle_report(operator, report_id)
    return answer(None)


@router.get("/tables", **documented(list[UnfinishedTable]))
async def unfinished_tables(request: Request, _operator: Operator) -> Response:
    """Private ones too, the last active first."""
    return answer(await service_of(request, AdminService).tables())


@router.post("/tables/{table_id}/close", **documented(None))
async def close_table(request: Request, operator: Operator, table_id: str) -> Response:
    """Its unfinished game counts for nobody, and the chips go back."""
    await service_of(request, AdminService).close_table(operator, table_id)
    return answer(None)


@router.put("/rake", **documented(RakeSchedule, RakeSchedule))
async def set_rake(request: Request, operator: Operator) -> Response:
    """For tables that open from now on."""
    schedule = await read(request, RakeSchedule)
    await service_of(request, AdminService).set_rake(operator, schedule)
    return answer(schedule)


@router.get("/audit", **documented(list[AuditLine]))
async def audit_lines(request: Request, _operator: Operator, before: Before = None) -> Response:
    """The latest 100 lines, or the 100 before a line."""
    return answer(await service_of(request, AdminService).audit_log(before))


@pages.get("/admin")
async def club_page(request: Request, _operator: Operator) -> Response:
    admin = service_of(request, AdminService)
    return await _admin_page(
        request, "club", invitations=await admin.invitations(), ended=await admin.ended_invitations()
    )


@pages.get("/admin/players")
async def players_page(request: Request, _operator: Operator, search: Search = "") -> Response:
    admin = service_of(request, AdminService)
    return await _admin_page(request, "players", search=search, players=await admin.players(search))


@pages.get("/admin/players/{player_id}")
async def player_page(request: Request, _operator: Operator, player_id: str) -> Response:
    admin = service_of(request, AdminService)
    player = await admin.player(player_id)
    is_alone = await service_of(request, AccountService).is_only_operator(player.id)
    return await _admin_page(
        request, "player", player=player, balance=await admin.balance(player.id), is_only_operator=is_alone
    )


@pages.get("/admin/reports")
async def reports_page(request: Request, _operator: Operator) -> Response:
    return await _admin_page(request, "reports", reports=await service_of(request, AdminService).reports())


@pages.get("/admin/tables")
async def tables_page(request: Request, _operator: Operator) -> Response:
    games = service_of(request, TableCache).games
    return await _admin_page(request, "tables", tables=await service_of(request, AdminService).tables(), games=games)


@pages.get("/admin/rake")
async def rake_page(request: Request, _operator: Operator) -> Response:
    schedule = await service_of(request, AdminService).rake()
    return await _admin_page(
        request, "rake", schedule=schedule, kinds=RAKE_KINDS, present=rake_words(schedule), no_rake=to_text(NO_RAKE)
    )


@pages.get("/admin/audit")
async def audit_log_page(request: Request, _operator: Operator, before: Before = None) -> Response:
    lines = await service_of(request, AdminService).audit_log(before)
    return await _admin_page(request, "audit", lines=lines, has_more=len(lines) == audit_log.PAGE)


async def _admin_page(request: Request, name: str, **context: Any) -> Response:
    open_reports = await service_of(request, AdminService).count_reports()
    return render(request, f"admin/{name}.html", open_reports=open_reports, **context)
