"""The operator's routes. Whatever changes anything is kept in the audit log."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from backroom.club.lobby.reports import Report
from backroom.club.office.audit import AuditLine
from backroom.club.office.house import Alteration, UnfinishedTable
from backroom.club.office.players import Ruling
from backroom.club.people.door import Premises
from backroom.club.people.invitations import ClubInvitation, NewInvitation
from backroom.club.people.passwords import made_up_password
from backroom.club.requests import Request as Body
from backroom.core.records import Record
from backroom.core.stakes import RakeSchedule
from backroom.server.bodies import answer, documented, read
from backroom.server.identity import Operator, club_of
from backroom.store.players import Person

router = APIRouter(prefix="/api/admin", tags=["operator"])

Search = Annotated[str, Query(max_length=200, description="An id, or part of a name.")]
Before = Annotated[
    str | None, Query(pattern="^[0-9a-f]{1,40}$", description="The `id` of the last line that you have.")
]


class NewMember(Body):
    name: str


class Keys(Record):
    player: Person
    password: str


class ChipGrant(Body):
    amount: int


class Granted(Record):
    balance: int


class InvitationTerms(Body):
    note: str = ""
    uses: int = 1
    days: int = 14


@router.patch("/club", **documented(Premises, Alteration))
async def alter_club(request: Request, operator: Operator) -> Response:
    """Names the club, or sets its door."""
    return answer(await club_of(request).office.alter(operator, await read(request, Alteration)))


@router.get("/invitations", **documented(list[ClubInvitation]))
async def invitations(request: Request, _operator: Operator) -> Response:
    """Those that are still good."""
    return answer(await club_of(request).office.invitations())


@router.post("/invitations", **documented(NewInvitation, InvitationTerms))
async def invite(request: Request, operator: Operator) -> Response:
    """Its code is given only this once."""
    terms = await read(request, InvitationTerms)
    return answer(await club_of(request).office.invite(operator, terms.note, terms.uses, terms.days))


@router.delete("/invitations/{invitation_id}", **documented(None))
async def withdraw_invitation(request: Request, operator: Operator, invitation_id: str) -> Response:
    """Those who have come in by it stay."""
    await club_of(request).office.withdraw_invitation(operator, invitation_id)
    return answer(None)


@router.get("/players", **documented(list[Person]))
async def find_players(request: Request, _operator: Operator, search: Search = "") -> Response:
    """Members first, and then the newest."""
    return answer(await club_of(request).office.players(search))


@router.post("/players", **documented(Keys, NewMember))
async def add_member(request: Request, operator: Operator) -> Response:
    """Makes a member, with a password to hand to him."""
    name, password = (await read(request, NewMember)).name, made_up_password()
    return answer(Keys(await club_of(request).office.add_member(operator, name, password), password))


@router.patch("/players/{player_id}", **documented(Person, Ruling))
async def rule(request: Request, operator: Operator, player_id: str) -> Response:
    """Bans, renames, promotes or labels a player, or undoes it."""
    return answer(await club_of(request).office.rule(operator, player_id, await read(request, Ruling)))


@router.post("/players/{player_id}/password", **documented(Keys))
async def reset_password(request: Request, operator: Operator, player_id: str) -> Response:
    """Makes up a new password, and ends his sign-ins and API tokens."""
    password = made_up_password()
    return answer(Keys(await club_of(request).office.reset_password(operator, player_id, password), password))


@router.post("/players/{player_id}/chips", **documented(Granted, ChipGrant))
async def grant_chips(request: Request, operator: Operator, player_id: str) -> Response:
    """The amount is in hundredths."""
    amount = (await read(request, ChipGrant)).amount
    return answer(Granted(await club_of(request).office.grant_chips(operator, player_id, amount)))


@router.get("/reports", **documented(list[Report]))
async def reports(request: Request, _operator: Operator) -> Response:
    """Those not yet settled, the oldest first."""
    return answer(await club_of(request).office.reports())


@router.post("/reports/{report_id}/settle", **documented(None))
async def settle_report(request: Request, operator: Operator, report_id: str) -> Response:
    """Takes it off the list."""
    await club_of(request).office.settle_report(operator, report_id)
    return answer(None)


@router.get("/tables", **documented(list[UnfinishedTable]))
async def unfinished_tables(request: Request, _operator: Operator) -> Response:
    """Private ones too, the last active first."""
    return answer(await club_of(request).office.tables())


@router.post("/tables/{table_id}/close", **documented(None))
async def close_table(request: Request, operator: Operator, table_id: str) -> Response:
    """Its unfinished game counts for nobody, and the chips go back."""
    await club_of(request).office.close_table(operator, table_id)
    return answer(None)


@router.put("/rake", **documented(RakeSchedule, RakeSchedule))
async def set_rake(request: Request, operator: Operator) -> Response:
    """For tables that open from now on."""
    schedule = await read(request, RakeSchedule)
    await club_of(request).office.set_rake(operator, schedule)
    return answer(schedule)


@router.get("/audit", **documented(list[AuditLine]))
async def audit_log(request: Request, _operator: Operator, before: Before = None) -> Response:
    """The latest 100 lines, or the 100 before a line."""
    return answer(await club_of(request).office.audit_log(before))
