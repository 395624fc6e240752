"""`backroom poker`."""

import typer

app = typer.Typer(help="Hand histories and equities.")
