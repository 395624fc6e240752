"""What `backroom analyse` prints and writes."""

import itertools
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from backroom.cli.output import print_json, progress_bar
from backroom.core.errors import BadInput
from backroom.engine.workers import Workers
from backroom.study.backgammon.formats.files import read_match
from backroom.study.backgammon.formats.sources import MatchSource, sources_in
from backroom.study.backgammon.match import CUBE_WORDS, Match, MatchAction
from backroom.study.backgammon.review.findings import Judgement
from backroom.study.backgammon.review.many_files import Reviewed, review_matches
from backroom.study.backgammon.review.summary import Summary
from backroom.study.names import printable

WORST_SHOWN = 3

_WRITTEN = {"html": "Page", "sgf": "With its analysis"}


def report_on(
    paths: Sequence[str],
    plies: int,
    level: str | None,
    html: Path | None,
    sgf: Path | None,
    as_json: bool,
    workers: Workers | None,
    encoding: str | None,
) -> bool:
    """Whether every file could be read."""
    sources = sources_in(paths)
    if not sources:
        raise BadInput("No match was found.")
    for folder in filter(None, (html, sgf)):
        folder.mkdir(parents=True, exist_ok=True)
    all_read, taken = True, {_identity(source.name) for source in sources}
    with progress_bar("Reviewing", len(sources)) as show:
        matches = (_match_in(source, encoding) for source in sources)
        results = review_matches(matches, len(sources), plies, level, lambda done: show(done, ""), workers)
        for source, result in zip(sources, results, strict=True):
            if isinstance(result, Reviewed):
                _tell(source.name, result, _write(result, Path(source.name).stem, html, sgf, taken), as_json)
            elif source.is_expected:
                all_read = False
                print(f"backroom: {source.name}: {result}", file=sys.stderr)
                if as_json:
                    print_json({"file": source.name, "error": str(result)})
    return all_read


def _match_in(source: MatchSource, encoding: str | None) -> Match | BadInput:
    try:
        return read_match(source.read(), encoding)
    except BadInput as error:
        return error


def _tell(name: str, result: Reviewed, written: dict[str, str], as_json: bool) -> None:
    if as_json:
        print_json(_describe(name, result) | written)
    else:
        files = (f"  {_WRITTEN[kind]}: {path}" for kind, path in written.items())
        print(*_lines(name, result), *files, "", sep="\n", flush=True)


def _describe(name: str, result: Reviewed) -> dict[str, object]:
    match = result.match
    counts = {"length": match.length, "games": len(match.games), "rolls": match.rolls}
    return {"file": name, **counts, "players": result.summary.players, "warnings": match.warnings}


def _write(result: Reviewed, stem: str, html: Path | None, sgf: Path | None, taken: set[str]) -> dict[str, str]:
    """Gives the paths, by their kind."""
    written = {}
    if html:
        from backroom.features.reviews.standalone_page import standalone_page

        written["html"] = _write_new(html, stem, ".html", standalone_page(result.summary, result.games), taken)
    if sgf:
        try:
            written["sgf"] = _write_new(sgf, stem, ".sgf", result.as_sgf(), taken)
        except BadInput as error:
            print(f"backroom: {stem}: {error}", file=sys.stderr)
    return written


def _write_new(folder: Path, stem: str, suffix: str, text: str, taken: set[str]) -> str:
    """Over no file that is being read. Files of one name, from different folders or formats, each get their own."""
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in itertools.count(1))
    path = next(path for path in paths if _identity(path) not in taken)
    taken.add(_identity(path))
    path.write_text(text, encoding="utf-8")
    return printable(str(path))


def _identity(path: Path | str) -> str:
    """`Path.resolve` would fail on a link that leads to itself."""
    return printable(os.path.realpath(path)).lower()


def _lines(name: str, result: Reviewed) -> Iterator[str]:
    match = result.match
    kind = f"match to {match.length}" if match.length else "money play"
    games, rolls = len(match.games), match.rolls
    yield f"{name}: {kind}, {games} game{'s' * (games != 1)}, {rolls} roll{'s' * (rolls != 1)}"
    yield from _table(result.summary)
    judged = [
        (review.game.number, action, found)
        for review in result.games
        for action, found in zip(review.game.actions, review.judgements, strict=True)
    ]
    for number, action, found in sorted(judged, key=lambda entry: -entry[2].loss)[:WORST_SHOWN]:
        if found.mark:
            yield f"  {-found.loss:.3f}  Game {number}, {match.players[action.player]}, {_mistake(action, found)}"
    yield from (f"  Warning: {warning}" for warning in match.warnings)


def _table(summary: Summary) -> Iterator[str]:
    width = max(len(player.name) for player in summary.players)
    yield f"  {'':{width}}  Score     PR  Plays   Cube   Luck  Decisions  Doubtful  Errors  Blunders"
    for each in summary.players:
        ratings = "".join("      -" if pr is None else f"{pr:7.1f}" for pr in (each.pr, each.play_pr, each.cube_pr))
        counts = f"{each.decisions:11}{each.doubtful:10}{each.errors:8}{each.blunders:10}"
        yield f"  {each.name:{width}}{each.score:7}{ratings}{each.luck:+7.2f}{counts}"


def _mistake(action: MatchAction, found: Judgement) -> str:
    if action.stage and found.made is not None:
        throw = "naming" if action.kind == "name" else f"{action.stage.high}-{action.stage.low}"
        return f"{throw}: {found.candidates[found.made].play}; best is {found.candidates[0].play}"
    done = CUBE_WORDS.get(action.kind, action.kind)
    return f"cube: {done}; best is {found.cube.verdict}" if found.cube else f"cube: {done}"
