"""`backroom admin`: all that the operator's pages do, and backups. It works whether or not the room is open."""

import typer

from backroom.cli.admin import accounts, backups, house, players, rake

app = typer.Typer(help="Run the club.", epilog="Example: backroom admin create Ann", rich_markup_mode=None)

for commands in (accounts, players, house, rake, backups):
    commands.register(app)
