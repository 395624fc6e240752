"""`backroom season`: one player's report on many match files."""

from pathlib import Path
from typing import Annotated

import typer

from backroom.cli.options import Cluster, Encoding, Plies, SecondLook, workers_at


def season(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Match files, folders and zip archives.")],
    player: Annotated[list[str], typer.Option(metavar="NAME", help="Your name in the files. It may be repeated.")],
    plies: Plies = 2,
    level: SecondLook = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the report there, as one page.")] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each decision there.")] = None,
    cluster: Cluster = None,
    encoding: Encoding = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as one JSON object.")] = False,
) -> None:
    """Say where a player loses, and whether he is getting better. Reviews are kept, so a second run is quick."""
    from backroom.cli.season_report import report_on_files
    from backroom.study.backgammon.season.from_files import SeasonFiles

    with workers_at(cluster) as workers:
        all_read = report_on_files(SeasonFiles(player, plies, level, encoding), paths, html, csv, as_json, workers)
    if not all_read:
        raise typer.Exit(1)
