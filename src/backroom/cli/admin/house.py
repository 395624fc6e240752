"""The operator's commands about the club: its name and door, invitations, reports, tables and the audit log."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from backroom.cli.admin.backups import Db
from backroom.cli.admin.desk import AsJson, at_office, labelled, local_time, show
from backroom.core.errors import BadInput

if TYPE_CHECKING:
    from backroom.club.lobby.reports import Report
    from backroom.club.office.audit import AuditLine
    from backroom.club.office.house import UnfinishedTable
    from backroom.club.people.invitations import ClubInvitation


def _read_id(text: str) -> str:
    """A table's whole address will do too."""
    last = text.rstrip("/").rpartition("/")[2]
    if not (last.isascii() and last.isalnum()):
        raise BadInput(f"An id is made of letters and digits, unlike {text[:40]!r}.")
    return last


Id = Annotated[str, typer.Argument(metavar="ID", callback=_read_id, help="As its list shows it.")]


def register(app: typer.Typer) -> None:
    app.command(epilog='Example: backroom admin club --name "Tuesday Tables" --door invite-only')(club)
    app.command(epilog='Example: backroom admin invite --uses 30 --note "mailing list"')(invite)
    app.command(epilog="Example: backroom admin invitations")(invitations)
    app.command(epilog="Example: backroom admin withdraw 3f9c01d2a77be410")(withdraw)
    app.command(epilog="Example: backroom admin reports")(reports)
    app.command(epilog="Example: backroom admin settle k3m9x2wq7hfd4npa")(settle)
    app.command(epilog="Example: backroom admin tables")(tables)
    app.command(epilog="Example: backroom admin close k3m9x2wq7hfd4npa")(close)
    app.command(epilog="Example: backroom admin audit --lines 20")(audit)


def club(
    name: Annotated[str | None, typer.Option(help="Shown at the head of every page.")] = None,
    door: Annotated[
        Literal["open", "invite-only", "members-only"] | None, typer.Option(help="Who may come in.")
    ] = None,
    db: Db = None,
) -> None:
    """Name the club or set its door, and show both."""
    from backroom.club.office.house import Alteration

    premises = at_office(db, lambda office: office.alter(None, Alteration(name, door)))
    print(f"{premises.name} is {premises.door}.")


def invite(
    uses: Annotated[int, typer.Option(help="How many people it lets in.")] = 1,
    days: Annotated[int, typer.Option(help="How long it lasts.")] = 14,
    note: Annotated[str, typer.Option(help="Whom it is for.")] = "",
    db: Db = None,
) -> None:
    """Make an invitation, and print its path. Put the room's address before it."""
    print(at_office(db, lambda office: office.invite(None, note, uses, days)).path)


def invitations(db: Db = None, as_json: AsJson = False) -> None:
    """List the invitations that are still good."""
    show(at_office(db, lambda office: office.invitations()), as_json, "No invitation is out.", _invitation_lines)


def withdraw(invitation: Id, db: Db = None) -> None:
    """End an invitation. Those who have come in by it stay."""
    at_office(db, lambda office: office.withdraw_invitation(None, invitation))
    print("The invitation is withdrawn.")


def reports(db: Db = None, as_json: AsJson = False) -> None:
    """Read the reports that are not yet settled, the oldest first."""
    show(at_office(db, lambda office: office.reports()), as_json, "No report is waiting.", _report_lines)


def settle(report: Id, db: Db = None) -> None:
    """Take a report off the list."""
    at_office(db, lambda office: office.settle_report(None, report))
    print("The report is settled.")


def tables(db: Db = None, as_json: AsJson = False) -> None:
    """List the tables that are not over, the last active first."""
    show(at_office(db, lambda office: office.tables()), as_json, "No table is open.", _table_lines)


def close(table: Id, db: Db = None) -> None:
    """Close a table. Its unfinished game counts for nobody, and the chips go back."""
    at_office(db, lambda office: office.close_table(None, table))
    print("The table is closed.")


def audit(
    lines: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many of the latest.")] = 100,
    db: Db = None,
    as_json: AsJson = False,
) -> None:
    """Print the end of the audit log."""
    latest = at_office(db, lambda office: office.audit_log(limit=lines))
    show(latest[::-1], as_json, "Nothing has been done yet.", _audit_lines)


def _invitation_lines(invitation: "ClubInvitation") -> Iterator[str]:
    yield f"{invitation.id}  {invitation.uses_left:4} left  until {local_time(invitation.expires)}  {invitation.note}"


def _report_lines(report: "Report") -> Iterator[str]:
    yield f"{report.id}  {local_time(report.at)}  at table {report.table}"
    yield f"  {labelled(report.reporter)} reports {labelled(report.reported)} ({report.reported.id}): {report.reason}"
    yield from (f"    {line.player.name}: {line.text}" for line in report.lines)


def _table_lines(table: "UnfinishedTable") -> Iterator[str]:
    company = ", ".join(labelled(person) for person in table.players)
    yield f"{table.id}  {local_time(table.updated)}  {table.status:7}  {table.game}  {company}"


def _audit_lines(line: "AuditLine") -> Iterator[str]:
    actor = line.actor.name if line.actor else "(command line)"
    subject = line.subject.name if line.subject else ""
    yield "  ".join(part for part in (local_time(line.at), actor, line.deed, subject, line.detail) if part)
