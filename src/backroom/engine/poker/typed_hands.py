"""What people type into the calculator for one player: his cards, some of them, or a range."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import ParamSpec, TypeVar

from backroom.core.errors import BadInput
from backroom.engine.poker.equity import Holding
from backroom.games.cards import STANDARD_DECK, Card, read_cards
from backroom.games.poker.range_notation import read_range
from backroom.games.poker.variants import HOLDEM, OMAHA, Variant

Arguments = ParamSpec("Arguments")
Read = TypeVar("Read")

_ANY_HAND = ("", "random", "any", "?")
_PLAIN_CARD = re.compile("[2-9TJQKA][cdhs]")
_CARD = "(?:10|[2-9TJQKA])[cdhs♣♧♦♢♥♡♠♤][\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}]?"
_ONLY_CARDS = re.compile(rf"[\s,;]*+(?:{_CARD}[\s,;]*+)*+", re.IGNORECASE)
_HOLDEM_HANDS = re.compile(rf"\s*{_CARD} ?{_CARD}(?:\s*[,;]\s*{_CARD} ?{_CARD})+[\s,;]*", re.IGNORECASE)
_JOINED_HANDS = re.compile(rf"\s*{_CARD}{_CARD}(?:\s+{_CARD}{_CARD})+\s*", re.IGNORECASE)


def naming(whose: str, read: Callable[Arguments, Read], *arguments: Arguments.args, **named: Arguments.kwargs) -> Read:
    """Puts `whose` before any fault."""
    try:
        return read(*arguments, **named)
    except BadInput as error:
        raise BadInput(f"{whose}: {error}") from None


def cards_in(text: str) -> tuple[Card, ...]:
    """As `read_cards`, but quicker for the usual spelling, in which it leaves a repeated card for `equity` to find."""
    cards = _PLAIN_CARD.findall(text) if text else ()
    return tuple(cards) if 2 * len(cards) + text.count(" ") == len(text) else read_cards(text)


def read_holding(text: str, variant: Variant) -> Holding:
    if len(text) == 4 and text[:2] in STANDARD_DECK and text[2:] in STANDARD_DECK:
        return text[:2], text[2:]
    if text.strip().lower() in _ANY_HAND:
        return ()
    if _ONLY_CARDS.fullmatch(text):
        is_range = not variant.omaha and (_HOLDEM_HANDS.fullmatch(text) or _JOINED_HANDS.fullmatch(text))
        return read_range(text) if is_range else cards_in(text)
    if not variant.omaha:
        return read_range(text)
    with suppress(BadInput):
        return read_range(text)  # which `equity` refuses in better words
    return read_cards(text)


def variant_meant(texts: Iterable[str]) -> Variant:
    """Omaha if some hand has more than two cards, and is no list of hold'em hands."""
    whole_hands = (text for text in texts if _ONLY_CARDS.fullmatch(text) and not _HOLDEM_HANDS.fullmatch(text))
    return OMAHA if any(len(read_cards(text)) > HOLDEM.hole_cards for text in whole_hands) else HOLDEM
