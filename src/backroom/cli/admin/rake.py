"""`backroom admin rake`."""

import math
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from msgspec.structs import replace

from backroom.cli.admin.backups import Db
from backroom.cli.admin.desk import at_office
from backroom.core.stakes import NO_RAKE, Rake, RakeSchedule, read_chips

if TYPE_CHECKING:
    from backroom.club.office.office import Office

Kind = Literal["low-limit", "high-limit", "big-bet", "tables"]


def register(app: typer.Typer) -> None:
    app.command(epilog="Example: backroom admin rake --only big-bet --percent 2.5 --cap 1 --cap 2")(rake)


def rake(
    off: Annotated[bool, typer.Option("--off", help="Take no rake at all.")] = False,
    usual: Annotated[bool, typer.Option("--usual", help="Go back to the schedule that a new room has.")] = False,
    percent: Annotated[float | None, typer.Option(min=0, max=20, help="Of each pot, or of a winner's gain.")] = None,
    cap: Annotated[
        list[str] | None, typer.Option(metavar="CHIPS", help="The most taken. Repeat it for 2 players, 3, and so on.")
    ] = None,
    only: Annotated[Kind | None, typer.Option(help="Apply --percent and --cap to one kind of game.")] = None,
    db: Db = None,
) -> None:
    """Show or set the rake. A change is for the tables that open from now on."""
    from backroom.club.office.house import rake_lines

    if off and (usual or percent is not None or cap or only):
        raise typer.BadParameter("--off goes with no other option")
    if percent is not None and math.isnan(percent):
        raise typer.BadParameter("--percent must be a number")
    caps = tuple(read_chips(each) for each in cap or ())

    def amend(old: Rake) -> Rake:
        return Rake(old.basis_points if percent is None else round(percent * 100), caps or old.caps)

    async def work(office: "Office") -> RakeSchedule:
        standing = await office.rake()
        base = NO_RAKE if off else RakeSchedule() if usual else standing
        kinds = [only.replace("-", "_")] if only else base.__struct_fields__
        wanted = replace(base, **{kind: amend(getattr(base, kind)) for kind in kinds})
        if wanted != standing:
            await office.set_rake(None, wanted)
        return wanted

    print(*rake_lines(at_office(db, work)), sep="\n")
