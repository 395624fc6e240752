"""`backroom serve`: the room."""

from typing import Annotated, Literal

import typer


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
) -> None:
    """Open the room, and print its address."""
    from backroom.bots.outside.seating import engines_seated
    from backroom.server.process import run

    with engines_seated(engine or ()):
        run(host, port, db, rate_limits=not no_rate_limits, log_format=log)
