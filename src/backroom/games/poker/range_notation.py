"""Reads a hold'em range as players write it, such as `QQ+, AKs, A5s-A2s, 15%`. docs/cards.md lists the spellings."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from backroom.core.errors import BadInput
from backroom.games.cards import RANKS, read_cards
from backroom.games.poker.starting_hands import BEST_FIRST, CLASSES, HANDS

Range = NDArray[np.float64]
"""A weight from 0 to 1 for each of `HANDS`."""

LONGEST_RANGE = 20_000  # characters, which is room for every hand with a weight
LEAST_WEIGHT = 0.0001

_ACE = len(RANKS) - 1
_SIGNS = str.maketrans("–—−‑;|\n♣♦♥♠", "----,,,cdhs", "{}()\"'\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}")
_SIGN = re.compile(f"[{re.escape(''.join(map(chr, _SIGNS)))}]")
_RANK, _FIGURE = "(?:10|[2-9tjqka])", r"(?:[0-9]{1,3}(?:\.[0-9]{1,20})?|\.[0-9]{1,20})"
_CARD = f"{_RANK}[cdhs]"
_CLASS = f"({_RANK})({_RANK})([so]?)"
_LOOSE_SPACE = re.compile(r" (?=[-+:%])|(?<=[-:!]) |\b(?:top|best) (?=[0-9.])|(?<=any) two(?: cards)?", re.IGNORECASE)
_BRACKETED = re.compile(rf"\[({_FIGURE})\]([^\[]*)\[/\1\]")
_TWO_CARDS = re.compile(f"{_CARD} {_CARD}(?::.*)?", re.IGNORECASE)
_ONE_CARD = re.compile(_CARD, re.IGNORECASE)

_EVERY = tuple(CLASSES)
_BROADWAY = tuple(name for name in CLASSES if set(name[:2]) <= set("TJQKA"))
_WORDS = {
    **dict.fromkeys(("random", "any", "atc", "xx", "**", "*", "?"), _EVERY),
    **dict.fromkeys(("broadway", "broadways"), _BROADWAY),
    "pairs": tuple(name for name in CLASSES if len(name) == 2),
    "suited": tuple(name for name in CLASSES if name.endswith("s")),
    "offsuit": tuple(name for name in CLASSES if name.endswith("o")),
}
_HANDS_ABOVE = (0, *accumulate(len(CLASSES[name]) for name in BEST_FIRST))
_NUMBERS = {frozenset(hand): number for number, hand in enumerate(HANDS)}


def read_range(text: str) -> Range:
    """Where two parts name one hand, the later gives its weight."""
    if len(text) > LONGEST_RANGE:
        raise BadInput(f"A range is at most {LONGEST_RANGE:,} characters.")
    plain = text.translate(_SIGNS) if _SIGN.search(text) else text
    if "[" in plain:
        plain = _BRACKETED.sub(lambda found: "".join(f",{part}:{found[1]}%," for part in _parts(found[2])), plain)
    weights, weight = np.zeros(len(HANDS)), 0.0
    for part in _parts(plain):
        numbers, weight = _read_part(part)
        weights[numbers] = weight
    if not weight and not weights.any():
        raise BadInput(f"The range {text[:40]!r} has no hand in it.")
    return weights


def _parts(text: str) -> Iterator[str]:
    """Commas part them. So do spaces, but for those that only space out one part, as in `A5s - A2s` or `Ah Kh`."""
    for between_commas in text.replace("!", ",!").split(","):
        words = between_commas.split()
        if len(words) > 1:
            spaced = _LOOSE_SPACE.sub("", " ".join(words))
            words = [spaced.replace(" ", "")] if _TWO_CARDS.fullmatch(spaced.lstrip("!")) else spaced.split()
            if len(words) > 1 and any(map(_ONE_CARD.fullmatch, words)):
                raise BadInput(f"{spaced[:40]!r} is not one hand. Put commas between the parts of a range.")
        yield from words


@lru_cache(maxsize=4096)
def _read_part(part: str) -> tuple[NDArray[np.intp], float]:
    hands, colon, weight = part.lower().removeprefix("!").partition(":")
    try:
        return np.array(_numbers(hands), np.intp), 0.0 if part[0] == "!" else _weight(weight) if colon else 1.0
    except BadInput as fault:
        raise BadInput(f"{part[:40]!r} cannot be part of a range. {fault}") from None


def _weight(text: str) -> float:
    if found := re.fullmatch(f"({_FIGURE})(%?)", text):
        weight = float(found[1]) / (100 if found[2] else 1)
        if weight <= 1:
            return weight if weight >= LEAST_WEIGHT else 0.0
    raise BadInput("A weight is from 0 to 1, or from 0% to 100%, as in AKs:0.5.")


def _numbers(text: str) -> list[int]:
    if found := re.fullmatch(f"({_RANK})({_RANK})([cdhs])([cdhs])", text):  # AKhh
        text = found[1] + found[3] + found[2] + found[4]
    if re.fullmatch(_CARD * 2, text):
        return [_NUMBERS[frozenset(read_cards(text))]]
    if found := re.fullmatch(f"({_CARD})[x*]?", text):
        [card] = read_cards(found[1])
        return [number for number, hand in enumerate(HANDS) if card in hand]
    return [number for name in _classes(text) for number in CLASSES[name]]


def _classes(text: str) -> Iterable[str]:
    if text in _WORDS:
        return _WORDS[text]
    if found := re.fullmatch(f"(?:({_FIGURE})%?-)?({_FIGURE})%", text):
        return _between_per_cents(float(found[1] or 0), float(found[2]))
    if found := re.fullmatch(f"({_RANK})[x*]([so]?)", text):
        rank = RANKS[_rank(found[1])]
        return [name for name in CLASSES if rank in name and name.endswith(found[2])]
    if found := re.fullmatch(f"{_CLASS}([-+]?)", text):
        high, low = _ranks(found[1], found[2])
        return _span((high, low), _far_end(high, low, found[3], found[4]), found[3])
    if found := re.fullmatch(f"{_CLASS}-{_CLASS}", text):
        if found[3] != found[6]:
            raise BadInput("Its two ends must both be suited, both be offsuit, or both say neither.")
        return _span(_ranks(found[1], found[2]), _ranks(found[4], found[5]), found[3])
    raise BadInput("Write a part as in AhKh, QQ+, AKs, A5s-A2s or 15%.")


def _between_per_cents(*ends: float) -> Iterable[str]:
    """A class is never split, so each end moves to the nearest gap between two classes."""
    if max(ends) > 100:
        raise BadInput("There are only 100% of the hands.")
    gaps = range(len(_HANDS_ABOVE))
    first, last = (min(gaps, key=lambda gap: abs(_HANDS_ABOVE[gap] - end * len(HANDS) / 100)) for end in sorted(ends))
    if first == last:
        raise BadInput("It is too narrow to hold a hand.")
    return BEST_FIRST[first:last]


def _far_end(high: int, low: int, suited: str, sign: str) -> tuple[int, int]:
    if sign == "-":
        return (0, 0) if high == low else (high, 0)
    if sign == "+" and high == low + 1 < _ACE:  # calculators take it for the one class, and players for a run of them
        own = RANKS[high] + RANKS[low] + suited
        raise BadInput(f"It has two meanings: write {own} alone, or {own}-AK{suited} for the connectors from there up.")
    if sign == "+":
        return (_ACE, _ACE) if high == low else (high, high - 1)
    return high, low


def _span(one: tuple[int, int], other: tuple[int, int], suited: str) -> list[str]:
    """The classes from one pair of ranks to another. Either the top card stays, or both cards move together."""
    (high, low), (top_high, top_low) = sorted((one, other))
    if suited and high == low:
        raise BadInput("A pair is neither suited nor offsuit.")
    together = top_high - high == top_low - low
    if not together and (high != top_high or top_high == top_low):
        raise BadInput("Its two ends need the same top card, as in A5s-A2s, or the same gap, as in T9s-54s or 99-66.")
    names = [RANKS[high + step * together] + RANKS[low + step] for step in range(top_low - low + 1)]
    return names if high == low else [name + ending for name in names for ending in suited or "so"]


def _ranks(*letters: str) -> tuple[int, int]:
    low, high = sorted(map(_rank, letters))
    return high, low


def _rank(letter: str) -> int:
    return RANKS.index(letter.replace("10", "t").upper())
