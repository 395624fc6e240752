"""What the operator's commands share: the way to a room's database, to a player, and to the screen."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from backroom.cli.output import print_json
from backroom.core.errors import BadInput

T = TypeVar("T")

Name = Annotated[str, typer.Argument(metavar="NAME", help="A member's name, or any player's id.")]
AsJson = Annotated[bool, typer.Option("--json", help="One object on each line.")]

Db = Annotated[
    str | None,
    typer.Option(
        metavar="URL", envvar="BACKROOM_DB", help="The room's database. By default, SQLite in your data folder."
    ),
]

if TYPE_CHECKING:
    from backroom.features.admin.service import AdminService
    from backroom.store.players import Person


def as_admin(db: str | None, work: Callable[["AdminService"], Awaitable[T]]) -> T:
    """Needs no server. Any that is running hears of the change within a second."""
    from backroom.games.registry import GAMES
    from backroom.runtime.errors import Denial
    from backroom.server.club import Club
    from backroom.store.connecting import read_url
    from backroom.store.database import Database
    from backroom.store.errors import Unavailable

    url = read_url(db)
    is_new = url.get_backend_name() == "sqlite" and not Path(str(url.database)).exists()

    async def run() -> T:
        with closing(Database(db)) as database:
            try:
                answer = await work(Club(database, GAMES).admin)
            except Denial as denial:
                raise BadInput(f"{str(denial).removesuffix('.')} (in {database.name}).") from None
            except Unavailable as failure:
                raise BadInput(f"{database.name} failed: {str(failure).splitlines()[0]}") from None
        if is_new:  # or a forgotten --db would seem to have shut the door of the real room
            print(f"backroom: There was no room in {database.name}, so this is a new one.", file=sys.stderr)
        return answer

    return asyncio.run(run())


def for_player(db: str | None, name: str, work: Callable[["AdminService", "Person"], Awaitable[T]]) -> T:
    async def find_and_work(admin: "AdminService") -> T:
        return await work(admin, await admin.player_called(name))

    return as_admin(db, find_and_work)


def show(records: Sequence[T], as_json: bool, if_none: str, lines: Callable[[T], Iterable[str]]) -> None:
    for record in records:
        if as_json:
            print_json(record)
        else:
            print("\n".join(lines(record)).rstrip())
    if not records and not as_json:
        print(if_none)


def labelled(person: "Person") -> str:
    labels = {person.kind: person.kind != "member", "operator": person.operator, "bot": person.program}
    shown = [label for label, applies in (labels | {"banned": person.banned}).items() if applies]
    return f"{person.name} [{', '.join(shown)}]" if shown else person.name


def local_time(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}"
