"""PHH, the Poker Hand History format, with none of the rules.

Files of one hand or of many are read into checked records. Amounts are written in whole hundredths of a chip.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import rtoml  # ten times as fast as the standard library's parser, and bounded in depth

from backroom.core.errors import BadInput
from backroom.core.events import Participant
from backroom.core.records import Record
from backroom.games.cards import STANDARD_DECK
from backroom.games.poker import events
from backroom.games.poker.variants import BOARD_CARDS, FEWEST_PLAYERS, VARIANTS, Betting, VariantKey
from backroom.study.decoding import LARGEST_FILE, MEGABYTE, decode_text, read_file
from backroom.study.poker.history import HandHistory

Item = TypeVar("Item")

UNKNOWN = "??"

# The format defines FT, NT, PO and FO/8. The other five follow their pattern.
CODES: Mapping[str, tuple[VariantKey, Betting]] = {
    "FT": ("holdem", "limit"),
    "PT": ("holdem", "pot-limit"),
    "NT": ("holdem", "no-limit"),
    "FO": ("omaha", "limit"),
    "PO": ("omaha", "pot-limit"),
    "NO": ("omaha", "no-limit"),
    "FO/8": ("omaha-hi-lo", "limit"),
    "PO/8": ("omaha-hi-lo", "pot-limit"),
    "NO/8": ("omaha-hi-lo", "no-limit"),
}
OTHER_GAMES: Mapping[str, str] = {
    "NS": "no-limit short-deck hold'em",
    "F7S": "limit seven-card stud",
    "F7S/8": "limit seven-card stud hi-lo",
    "FR": "limit razz",
    "N2L1D": "no-limit deuce-to-seven single draw",
    "F2L3D": "limit deuce-to-seven triple draw",
    "FB": "limit badugi",
}

MOST_ACTIONS, MOST_DECIMALS, LARGEST_AMOUNT = 2000, 6, 10**15

_DECIMAL_BET = re.compile(r"cbr\s+([0-9,]*\.[0-9]*)")


def in_posting_order(by_player: Sequence[Item]) -> Sequence[Item]:
    """Antes and blinds are listed from the small blind, who heads-up is the second player. It is its own inverse."""
    return by_player[::-1] if len(by_player) == 2 else by_player


class PhhHand(Record):
    """The fields that bear on the play. A stack may be infinite, which is how the format says unknown."""

    variant: str
    antes: tuple[Decimal, ...]
    blinds_or_straddles: tuple[Decimal, ...]  # one that is negative is a newcomer's post
    starting_stacks: tuple[Decimal, ...]
    actions: Annotated[tuple[str, ...], msgspec.Meta(max_length=MOST_ACTIONS)]
    min_bet: Decimal | None = None
    small_bet: Decimal | None = None
    big_bet: Decimal | None = None
    ante_trimming_status: bool = False  # whether one who is short of the ante wins only as much of the others'
    finishing_stacks: tuple[Decimal, ...] | None = None
    rake: Decimal = msgspec.field(name="_rake", default=Decimal(0))
    second_board: str = msgspec.field(name="_second_board", default="")  # all five, of a hand that was run twice

    def decimals(self) -> int:
        """Of the smallest chip: none if all is in whole numbers, and otherwise at least cents."""
        bets = (read_amount(text) for action in self.actions if "." in action for text in _DECIMAL_BET.findall(action))
        limits = (each for each in (self.min_bet, self.small_bet, self.big_bet) if each is not None)
        split = (each for each in self.finishing_stacks or () if each.is_finite() and each != each.to_integral_value())
        amounts = (*self.antes, *self.blinds_or_straddles, *self.starting_stacks, self.rake, *bets, *limits)
        written = [each for each in amounts if each.is_finite() and not each.same_quantum(1)]
        places = max(map(_places, (*written, *split)), default=0)
        return min(max(places, 2), MOST_DECIMALS) if places > 0 else 0


def load_tables(path: Path) -> Mapping[str | None, Mapping[str, Any]]:
    return read_tables(read_file(path))


def read_tables(data: bytes) -> Mapping[str | None, Mapping[str, Any]]:
    """Each hand's fields, by its heading; the one hand of a .phh file has none."""
    if len(data) > LARGEST_FILE:
        raise BadInput(f"A file of hands is at most {LARGEST_FILE // MEGABYTE} MB.")
    try:
        fields = rtoml.loads(decode_text(data).text)
    except ValueError as error:
        raise BadInput(f"This is not a PHH file, which is TOML: {' '.join(str(error)[:200].split())}.") from None
    if not fields:
        raise BadInput("The file has no hand in it.")
    many = all(isinstance(value, dict) for value in fields.values())
    return dict(fields.items()) if many else {None: fields}


def read_hand(fields: Mapping[str, Any]) -> PhhHand:
    code = fields.get("variant")
    if isinstance(code, str) and code not in CODES:
        if code not in OTHER_GAMES:
            raise BadInput(f"The hand is of the unknown game {code[:20]!r}; `variant` is one of {', '.join(CODES)}.")
        game = f"{OTHER_GAMES[code]} ({code})"
        raise BadInput(f"The hand is of {game}; only hold'em, Omaha and Omaha hi-lo are dealt here.")
    try:
        hand = msgspec.convert(fields, PhhHand)
    except msgspec.ValidationError as error:
        raise BadInput(f"The hand is not valid PHH: {error}.") from None
    players = len(hand.starting_stacks)
    most = (len(STANDARD_DECK.cards) - BOARD_CARDS) // VARIANTS[CODES[hand.variant][0]].hole_cards
    if not FEWEST_PLAYERS <= players <= most:
        raise BadInput(f"A hand has {FEWEST_PLAYERS} to {most} players, not {players}.")
    for name in ("antes", "blinds_or_straddles", "finishing_stacks"):
        amounts: Sequence[Decimal] | None = getattr(hand, name)
        if amounts is not None and len(amounts) != players:
            raise BadInput(f"There are {players} starting stacks, but `{name}` has {len(amounts)} amounts.")
        if any(amount.is_nan() for amount in amounts or ()):
            raise BadInput(f"`{name}` has an amount that is not a number.")
    return hand


def read_amount(text: str) -> Decimal:
    if not re.fullmatch(r"(?:[0-9]{1,16}|[0-9]{1,3}(?:,[0-9]{3}){1,5})(?:\.[0-9]{0,20})?|\.[0-9]{1,20}", text):
        raise BadInput(f"{text[:20]!r} is not an amount.")
    return Decimal(text.replace(",", ""))


def in_chips(amount: Decimal | None, decimals: int, name: str, least: int = 0) -> int:
    """As a number of the smallest chips."""
    if amount is None:
        raise BadInput(f"The hand is not valid PHH: it has no `{name}`.")
    if not amount.is_finite() or not 0 <= amount <= LARGEST_AMOUNT:
        raise BadInput(f"`{name}` must be from 0 to {LARGEST_AMOUNT:,}, not {str(amount)[:20]}.")
    scaled = amount.scaleb(decimals) if decimals else amount
    chips = int(scaled)
    if chips != scaled:
        raise BadInput(f"`{name}` has more than {MOST_DECIMALS} decimal places.")
    if chips < least:
        raise BadInput(f"`{name}` must be above 0.")
    return chips


def _places(amount: Decimal) -> int:
    return -int(amount.as_tuple().exponent)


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
        **({"_second_board": "".join(deal.second_board)} if deal.second_board else {}),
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
