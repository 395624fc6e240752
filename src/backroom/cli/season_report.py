"""What `backroom season` prints and writes."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from backroom.cli.output import print_json, progress_bar
from backroom.core.errors import BadInput
from backroom.engine.workers import Workers
from backroom.study.backgammon.formats.sources import sources_in
from backroom.study.backgammon.review.rows import write_csv
from backroom.study.backgammon.season.from_files import SeasonFiles
from backroom.study.backgammon.season.report import Figures, MatchFigures, SeasonReport, report_on

ROWS_SHOWN, NAMES_SUGGESTED = 12, 6
_BAR = 20


def report_on_files(
    files: SeasonFiles,
    paths: Sequence[str],
    html: Path | None,
    csv: Path | None,
    as_json: bool,
    workers: Workers | None,
) -> bool:
    """Whether every file could be read."""
    for target in filter(None, (html, csv)):
        _check_target(target, paths)
    sources = sources_in(paths)
    with progress_bar("Reviewing", len(sources)) as show:
        files.review(sources, lambda done: show(done, ""), workers)
    for name, cause in files.unreadable:
        print(f"backroom: {name}: {cause}", file=sys.stderr)
    season = files.season()
    if not season.matches:
        commonest = ", ".join(name for name, _ in files.others.most_common(NAMES_SUGGESTED))
        raise BadInput(
            f"No match has a player of that name; the commonest are {commonest}."
            if commonest
            else "No match was found."
        )
    report = report_on(season)
    if csv:
        with csv.open("w", encoding="utf-8-sig", newline="") as file:  # without the mark, Excel misreads names
            write_csv(files.rows(), file)
    if html:
        from backroom.features.own_season.standalone_page import season_page

        html.write_text(season_page(files, season, report), encoding="utf-8")
    if as_json:
        left_out = {"repeated": files.repeated, "of_others": files.of_others, "unreadable": dict(files.unreadable)}
        print_json(msgspec.structs.asdict(report) | left_out)
    else:
        print("\n".join(_lines(files, report)))
    return not files.unreadable


def _check_target(target: Path, paths: Sequence[str]) -> None:
    """Before the reviews, which may take an hour."""
    if target.is_dir() or not target.parent.is_dir():
        raise BadInput(f"{target} cannot be written: name a file in a folder that exists.")
    if any(target.resolve() == Path(path).resolve() for path in paths):
        raise BadInput(f"{target} is one of the files to be read.")


def _lines(files: SeasonFiles, report: SeasonReport) -> Iterator[str]:
    matches = f"{report.matches:,} match{'es' * (report.matches != 1)}"
    yield f"{', '.join(files.names)}: {matches}, {report.won:,} won and {report.lost:,} lost"
    tasks = ", ".join(f"{each.name.lower()} {each.pr:.1f}" for each in report.by_task if each.pr is not None)
    yield f"PR {_rating(report)} over {report.decisions:,} decisions" + f" ({tasks})" * bool(tasks)
    yield f"Luck {report.luck:+.2f}, and {report.net_luck:+.2f} after the opponents' is taken off"
    for left_out, why in ((files.repeated, "already counted"), (files.of_others, "of other players")):
        if left_out:
            yield f"Left out: {len(left_out):,} file{'s' * (len(left_out) != 1)} {why}"
    yield from _match_table("Over time", report.halves)
    yield from _match_table("Month", report.by_month[-2 * ROWS_SHOWN :], len(report.by_month), "earlier")
    yield from _match_table("The dice", [each for each in report.by_luck if each.matches])
    for title, rows in (("Opponent", report.by_opponent), ("Event", report.by_event), ("Length", report.by_length)):
        yield from _match_table(title, rows[:ROWS_SHOWN], len(rows))
    yield from _leak_table("Kind of position", report.by_kind)
    yield from _leak_table("Cube error", report.cube_errors, are_errors=True)
    yield from _leak_table("Score", report.by_score)
    yield from _leak_table("The coach's idea", report.by_idea, are_errors=True)
    if len(report.by_variant) > 1:
        yield from _leak_table("Variant", report.by_variant)


def _rating(figures: Figures | SeasonReport) -> str:
    if figures.pr is None:
        return "-"
    return f"{figures.pr:.1f}" if figures.margin is None else f"{figures.pr:.1f} ± {figures.margin:.1f}"


def _match_table(title: str, rows: Sequence[MatchFigures], total: int = 0, others: str = "more") -> Iterator[str]:
    if not rows:
        return
    width = max(len(title), *(len(row.name) for row in rows))
    yield f"\n{title:{width}}  Matches   Won  Lost  Net luck  Decisions             PR"
    for row in rows:
        counts = f"{row.matches:9,}{row.won:6,}{row.lost:6,}{row.net_luck:+10.2f}{row.decisions:11,}"
        yield f"{row.name:{width}}{counts}{_rating(row):>15}"
    if total > len(rows):
        yield f"and {total - len(rows):,} {others}"


def _leak_table(title: str, rows: Sequence[Figures], are_errors: bool = False) -> Iterator[str]:
    """Decisions that were picked for being errors have no PR worth the name."""
    shown = rows[:ROWS_SHOWN]
    width, most = max(len(title), *(len(row.name) for row in shown), 0), max((row.loss for row in shown), default=0)
    yield f"\n{title:{width}}  Equity lost  Decisions{'' if are_errors else 'PR':>15}".rstrip()
    for row in shown:
        bar = "#" * round(_BAR * row.loss / most) if most else ""
        rating = "" if are_errors else f"{_rating(row):>15}"
        yield f"{row.name:{width}}{row.loss:13.3f}{row.decisions:11,}{rating}  {bar}".rstrip()
    if len(rows) > len(shown):
        yield f"and {len(rows) - len(shown)} more"
