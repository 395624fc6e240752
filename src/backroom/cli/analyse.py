"""`backroom analyse`: reviews match files."""

from pathlib import Path
from typing import Annotated

import typer

from backroom.cli.options import Cluster, Encoding, Plies, SecondLook, workers_at


def analyse(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Match files, folders and zip archives.")],
    plies: Plies = 2,
    level: SecondLook = None,
    html: Annotated[Path | None, typer.Option(metavar="DIR", help="Write each review there, as one page.")] = None,
    sgf: Annotated[Path | None, typer.Option(metavar="DIR", help="Write each match there, with its analysis.")] = None,
    cluster: Cluster = None,
    encoding: Encoding = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each file.")] = False,
) -> None:
    """Review match files. It gives each player's PR, luck and mistakes, and uses all cores."""
    from backroom.cli.analyse_report import report_on

    with workers_at(cluster) as workers:
        all_read = report_on(files, plies, level, html, sgf, as_json, workers, encoding)
    if not all_read:
        raise typer.Exit(1)
