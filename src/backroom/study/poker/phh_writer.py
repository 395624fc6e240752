"""Writes hands as PHH, with amounts in whole hundredths of a chip."""

import json
from collections.abc import Iterable, Iterator, Mapping

from backroom.core.events import Participant
from backroom.games.poker import events
from backroom.study.poker.history import HandHistory
from backroom.study.poker.phh import CODES, UNKNOWN, in_posting_order

_CODE_OF = {kind: code for code, kind in CODES.items()}
_NOTE = "# Amounts are hundredths of a chip.\n"


def write_phh(history: HandHistory, names: Mapping[Participant, str]) -> str:
    return _NOTE + _hand(history, names)


def write_phhs(histories: Iterable[HandHistory], names: Mapping[Participant, str]) -> str:
    return _NOTE + "".join(f"\n[{each.number}]\n{_hand(each, names)}" for each in histories)


def _hand(history: HandHistory, names: Mapping[Participant, str]) -> str:
    deal, terms = history.deal, history.deal.terms
    posts = [event for event in history.events if isinstance(event, events.Posted)]
    antes = {post.seat: post.due for post in posts if post.kind == "ante"}
    blinds = {post.seat: -post.due if post.kind == "post" else post.due for post in posts if post.kind != "ante"}
    limits = {"small_bet": terms.small_bet, "big_bet": terms.big_bet}
    fields = {
        "variant": _CODE_OF[terms.variant, terms.betting],
        "ante_trimming_status": len(antes) != 1,
        "antes": in_posting_order([antes.get(seat, 0) for seat in deal.seats]),
        "blinds_or_straddles": in_posting_order([blinds.get(seat, 0) for seat in deal.seats]),
        **(limits if terms.betting == "limit" else {"min_bet": terms.small_bet}),
        "starting_stacks": [each.began for each in deal.entrants],
        "actions": list(_actions(history)),
        "hand": deal.number,
        "seats": [seat + 1 for seat in deal.seats],
        "players": [names.get(each.participant, f"Player {each.participant + 1}") for each in deal.entrants],
        "finishing_stacks": [each.stack for each in deal.entrants],
        **({"_rake": history.rake} if history.rake else {}),
    }
    return "".join(f"{name} = {_toml(value)}\n" for name, value in fields.items())


def _toml(value: object) -> str:
    """For these values JSON is TOML, but for the one control character that it leaves bare."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _actions(history: HandHistory) -> Iterator[str]:
    deal = history.deal
    players = {seat: f"p{place}" for place, seat in enumerate(deal.seats, 1)}
    for seat, player in players.items():
        yield f"d dh {player} {''.join(history.holes.get(seat, ())) or UNKNOWN * deal.variant.hole_cards}"
    for event in history.events:
        match event:
            case events.Acted():
                move = {"fold": "f", "check": "cc", "call": "cc"}.get(event.move, f"cbr {event.bet}")
                yield f"{players[event.seat]} {move}"
            case events.BoardDealt():
                yield f"d db {''.join(event.cards)}"
            case events.CardsShown():
                yield f"{players[event.seat]} sm {''.join(event.cards)}"
            case events.Mucked():
                yield f"{players[event.seat]} sm"
            case events.PotAwarded():
                return
