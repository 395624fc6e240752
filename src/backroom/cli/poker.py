"""`backroom poker`: replays and reviews hand histories, and works out equities."""

import json
import sys
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from textwrap import shorten
from typing import Annotated, NamedTuple

import typer

from backroom.cli.output import print_json, progress_bar
from backroom.cli.poker_review import review
from backroom.core.errors import BadInput

app = typer.Typer(help="Hand histories and equities.", epilog="Example: backroom poker equity AhKh QsQd")
app.command(epilog="Example: backroom poker review session.phhs --player Ann")(review)

_LONGEST_NAME = 48  # of a range, in the table


class _Outcome(NamedTuple):
    heading: str | None  # in a file of many hands
    stacks: tuple[Decimal, ...]
    recorded: tuple[Decimal, ...] | None = None
    error: str | None = None
    unfinished: bool = False
    warnings: tuple[str, ...] = ()


@app.command(epilog="Example: backroom poker replay final.phh session.phhs")
def replay(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Hand histories: .phh, or .phhs for many.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each hand.")] = False,
) -> None:
    """Play hand histories through the betting engine. It gives the stacks that they end on."""
    failed = False
    with progress_bar("Replaying", len(files)) as show:
        for done, name in enumerate(files):
            for outcome in _outcomes(Path(name)):
                (_print_json if as_json else _print_text)(name, outcome)
                failed |= outcome.error is not None
                show(done, name)
    if failed:
        raise typer.Exit(1)


@app.command(epilog="Example: backroom poker equity AhKh 'QQ+,AKs,A5s-A2s' 15% --board Jh7h2c")
def equity(
    hands: Annotated[
        list[str], typer.Argument(metavar="HAND...", help="Two to nine, such as AhKh, Ah, random or QQ+,AKs.")
    ],
    game: Annotated[str | None, typer.Option(help="holdem, omaha or omaha-hi-lo. [default: by the hands]")] = None,
    board: Annotated[str, typer.Option(help="Three to five cards.")] = "",
    dead: Annotated[str, typer.Option(help="Cards that are out of the deck.")] = "",
    seed: Annotated[int, typer.Option(help="For the sample, where there are too many boards to count.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print {hands, boards, exact}.")] = False,
) -> None:
    """Give each hand's or range's share of the pot if all go to the showdown. Missing cards are dealt at random."""
    from backroom.engine.poker import equity as calculator
    from backroom.engine.poker.typed_hands import naming, read_holding, variant_meant
    from backroom.games.cards import read_cards

    variant = calculator.variant_called(game) if game else variant_meant(hands)
    holdings = [naming(f"Hand {number}", read_holding, hand, variant) for number, hand in enumerate(hands, 1)]
    known, gone = naming("The board", read_cards, board), naming("The dead cards", read_cards, dead)
    found = calculator.equity(variant.key, holdings, known, gone, seed)
    if as_json:
        print_json(found)
        return
    names = [
        " ".join(holding) or "random" if isinstance(holding, tuple) else shorten(text, _LONGEST_NAME, placeholder="…")
        for text, holding in zip((hand.replace(",", ", ") for hand in hands), holdings, strict=True)
    ]
    width = max(12, *map(len, names))
    print(f"{'Hand':<{width}}{'Equity':>8}{'Wins':>9}{'Splits':>9}")
    for name, hand in zip(names, found.hands, strict=True):
        print(f"{name:<{width}}{hand.equity:>8.2%}{hand.win:>9.2%}{hand.tie:>9.2%}")
    error = max(hand.error for hand in found.hands)
    print(f"Exact; boards: {found.boards:,}." if found.exact else f"± {error:.2%}, from {found.boards:,} random deals.")


def _outcomes(path: Path) -> Iterator[_Outcome]:
    """One bad hand does not stop the rest."""
    from backroom.study.poker import phh, phh_replay

    try:
        tables = phh.load_tables(path)
    except BadInput as error:
        yield _Outcome(None, (), error=str(error))
        return
    for heading, fields in tables.items():
        try:
            hand = phh.read_hand(fields)
            ended = phh_replay.replay(hand)
            yield _Outcome(heading, ended.stacks, hand.finishing_stacks, None, ended.unfinished, ended.warnings)
        except BadInput as error:
            yield _Outcome(heading, (), error=str(error))


def _print_json(name: str, outcome: _Outcome) -> None:
    stacks = [None if each.is_infinite() else float(each) if each % 1 else int(each) for each in outcome.stacks]
    hand = {} if outcome.heading is None else {"hand": outcome.heading}
    answer = {"error": outcome.error} if outcome.error else {"finishing_stacks": stacks}
    notes = {"unfinished": outcome.unfinished, "warnings": outcome.warnings}
    print(json.dumps({"file": name, **hand, **answer, **{key: value for key, value in notes.items() if value}}))


def _print_text(name: str, outcome: _Outcome) -> None:
    where = name if outcome.heading is None else f"{name} [{repr(outcome.heading[:40])[1:-1]}]"
    if outcome.error:
        print(f"backroom: {where}: {outcome.error}", file=sys.stderr)
        return
    differs = outcome.recorded is not None and outcome.recorded != outcome.stacks
    stacks = ", ".join("unknown" if each.is_infinite() else f"{each:f}" for each in outcome.stacks)
    note = " (unfinished)" if outcome.unfinished else " (the file records other stacks)" if differs else ""
    print(f"{where}: {stacks}{note}", *(f"  Warning: {warning}" for warning in outcome.warnings), sep="\n")
