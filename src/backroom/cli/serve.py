"""`backroom serve`: the room."""

import re
from pathlib import Path
from typing import Annotated, Literal

import typer

_ORIGIN = re.compile(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d+)?")


def _read_url(text: str | None) -> str | None:
    if text and not _ORIGIN.fullmatch(text := text.rstrip("/")):
        raise typer.BadParameter("It looks like https://club.example, with no path.")
    return text


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="The address to listen on; 0.0.0.0 admits other machines.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="NUMBER", min=0, max=65535, help="The port to listen on; 0 takes a free one.")
    ] = 8000,
    db: Annotated[
        str | None,
        typer.Option(
            metavar="URL", envvar="BACKROOM_DB", help="An SQLAlchemy URL. By default, SQLite in your data folder."
        ),
    ] = None,
    no_rate_limits: Annotated[
        bool, typer.Option("--no-rate-limits", help="Lift the limits on how often a client may ask.")
    ] = False,
    log: Annotated[
        Literal["json", "text"] | None,
        typer.Option(help="The form of the log on standard error. By default, text on a terminal and otherwise JSON."),
    ] = None,
    engine: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=COMMAND", help="Offer an outside backgammon engine as a bot; or just gnubg."),
    ] = None,
    url: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            envvar="BACKROOM_URL",
            callback=_read_url,
            help="Where players reach the room, if that is through a proxy. It goes into the links that are printed.",
        ),
    ] = None,
    backups: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", envvar="BACKROOM_BACKUPS", help="Save a backup in this folder every day."),
    ] = None,
    keep_backups: Annotated[
        int,
        typer.Option(metavar="NUMBER", envvar="BACKROOM_KEEP_BACKUPS", min=1, help="How many daily backups to keep."),
    ] = 14,
    workers: Annotated[
        int,
        typer.Option(
            metavar="NUMBER", min=1, max=64, help="Processes that share the port. More than one needs PostgreSQL."
        ),
    ] = 1,
) -> None:
    """Open the room, and print its address."""
    from backroom.server.daily_backups import DailyBackups
    from backroom.server.settings import ServerSettings

    daily = DailyBackups(backups.expanduser(), keep_backups, db) if backups else None
    if daily:
        daily.check_folder()
    settings = ServerSettings(host, port, db, not no_rate_limits, log, url, daily, engine or ())
    if workers > 1:
        from backroom.server.workers import run_workers

        run_workers(settings, workers)
    else:
        from backroom.server.process import run

        run(settings)
