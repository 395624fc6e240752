"""The season's page as one file, with the worst positions behind each of its figures."""

import msgspec

from backroom.features.reviews.standalone_page import page_in_one_file
from backroom.study.backgammon.kinds import KIND_NAMES
from backroom.study.backgammon.season.filters import Search
from backroom.study.backgammon.season.from_files import SeasonFiles
from backroom.study.backgammon.season.report import Figures, SeasonReport
from backroom.study.backgammon.season.season import Season

POSITIONS_FOR_A_FIGURE = 12

_SHEETS = ("features/reviews/index", *(f"features/own-season/{name}" for name in ("index", "report", "positions")))


def season_page(files: SeasonFiles, season: Season, report: SeasonReport) -> str:
    lists = (each for each in msgspec.structs.astuple(report) if isinstance(each, list))
    figures: list[Figures] = [each for rows in lists for each in rows]
    searches = [{}, *(each.search for each in figures)]
    hits = [season.search(msgspec.convert(each, Search)).hits(0, POSITIONS_FOR_A_FIGURE) for each in searches]
    positions = list(files.positions({hit for found in hits for hit in found}))
    numbers = {each.address: number for number, each in enumerate(positions)}
    behind = [(search, [numbers[hit.address] for hit in found]) for search, found in zip(searches, hits, strict=True)]
    return page_in_one_file(
        "own-season/standalone.html",
        "features/own-season/standalone.js",
        _SHEETS,
        title=", ".join(files.names),
        names={"kind": KIND_NAMES},
        season=msgspec.to_builtins({"report": report, "positions": positions, "behind": behind}),
    )
