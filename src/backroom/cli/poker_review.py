"""`backroom poker review`: one player's style, results and decisions, from hand histories."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from backroom.cli.output import print_json, progress_bar
from backroom.study.names import printable

if TYPE_CHECKING:
    from backroom.study.poker.review import BetOption, BetReview
    from backroom.study.poker.sitting import PokerSitting, StyleCount


def review(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Hand histories: .phh, or .phhs for many.")],
    player: Annotated[
        str | None, typer.Option(help="A name, or a place such as p2. [default: whoever's cards are given]")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Show every decision, and not only the mistakes.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print {player, style, hands, skipped}.")] = False,
) -> None:
    """Review one player's hands, on what he could know. Amounts are in big blinds."""
    from msgspec.structs import asdict

    from backroom.study.poker.phh_player import hands_of
    from backroom.study.poker.review import review_hand
    from backroom.study.poker.sitting import sitting_of

    found, reviews = hands_of(files, player), []
    sitting = sitting_of([each.hand for each in found.hands])
    with progress_bar("Reviewing", len(found.hands)) as show:
        for each in found.hands:
            reviews.append(review_hand(each.hand).decisions)
            show(len(reviews), "")
    rows = list(zip(found.hands, sitting.hands, reviews, strict=True))
    if as_json:
        hands = [{"source": read.source, **asdict(result), "decisions": decisions} for read, result, decisions in rows]
        print_json({"player": found.player, "style": sitting.style, "hands": hands, "skipped": found.skipped})
        return
    for read, result, decisions in rows:
        if shown := [each for each in decisions if every or each.mark or len(rows) == 1]:
            print(f"{printable(read.source)}: {' '.join(result.cards)}, {result.won / result.big_blind:+.1f}")
            print(*(line for each in shown for line in _decision_lines(each, result.big_blind)), "", sep="\n")
    print(*_summary_lines(printable(found.player), sitting, reviews), sep="\n")
    for reason in found.skipped:
        print(f"backroom: left out {printable(reason)}", file=sys.stderr)


def _in_blinds(chips: int, blind: int) -> str:
    blinds = chips / blind
    return f"{blinds:.3g}" if blinds < 100 else f"{blinds:,.0f}"


def _move_words(option: "BetOption", blind: int) -> str:
    return option.move + " to" * (option.move == "raise") + f" {_in_blinds(option.amount, blind)}" * (option.amount > 0)


def _decision_lines(decision: "BetReview", blind: int) -> Iterator[str]:
    cost = f", costing about {decision.made.cost / blind:.2f}" if decision.made.cost else ""
    where = " ".join((decision.street.capitalize(), *decision.board))
    mark = f" ({decision.mark})" if decision.mark else ""
    yield f"  {where}, pot {_in_blinds(decision.pot, blind)}: {_move_words(decision.made, blind)}{cost}{mark}"
    odds = f"; a call needs {decision.pot_odds:.0%}" if decision.to_call else ""
    if decision.pot_in_reach < decision.pot:
        odds += f", since only {_in_blinds(decision.pot_in_reach, blind)} of the pot can be won"
    others = f", leaving out {decision.left_out} yet to act" if decision.left_out else ""
    yield f"    Equity {decision.equity:.0%} against the likely range{'s' * (decision.rivals > 1)}{others}{odds}."
    mixture = ", ".join(
        f"{_move_words(each, blind)} {each.frequency:.0%}" for each in decision.options if each.frequency
    )
    yield f"    The master, {'as solved' if decision.solved else 'by a rule of thumb'}: {mixture}."


def _share(tally: "StyleCount") -> str:
    return f"{tally.times / tally.chances:.0%} ({tally.times} of {tally.chances})" if tally.chances else "-"


def _summary_lines(player: str, sitting: "PokerSitting", reviews: "list[tuple[BetReview, ...]]") -> Iterator[str]:
    style, hands = sitting.style, sitting.hands
    bets, calls = style.aggression.times, style.aggression.chances
    decisions = [(each, hand.big_blind) for hand, some in zip(hands, reviews, strict=True) for each in some]
    costs = [(each.made.cost or 0) / blind for each, blind in decisions if each.mark]
    figures = {
        "Player": player,
        "Hands": len(hands),
        "Won": f"{sum(hand.won / hand.big_blind for hand in hands):+.1f} big blinds",
        "All-in expectation": f"{sum(hand.expected / hand.big_blind for hand in hands):+.1f}",
        "VPIP": _share(style.vpip),
        "PFR": _share(style.pfr),
        "Three-bet": _share(style.three_bet),
        "Aggression": f"{f'{bets / calls:.1f}' if calls else '-'} (bets and raises: {bets}; calls: {calls})",
        "Showdowns": _share(style.showdowns),
        "Won at showdown": _share(style.showdowns_won),
        "Decisions solved": f"{sum(each.solved for each, _ in decisions)} of {len(decisions)}",
        "Mistakes": f"{len(costs)}, costing about {sum(costs):.1f}" if costs else "0",
    }
    yield from (f"{name:<20}{figure}" for name, figure in figures.items())
