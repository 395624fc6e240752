"""What the reader and the writer of PHH, the Poker Hand History format, both know of it."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from backroom.games.poker.variants import Betting, VariantKey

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


def in_posting_order(by_player: Sequence[Item]) -> Sequence[Item]:
    """Antes and blinds are listed from the small blind, who heads-up is the second player. It is its own inverse."""
    return by_player[::-1] if len(by_player) == 2 else by_player
