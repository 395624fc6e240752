"""Dice and cards that anybody can check afterwards. docs/chance.md gives the method, which is a stored format."""

import hashlib
import hmac
import itertools
import secrets
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field

from backroom.core.prompts import Outcome, Throw

_WORD_VALUES = 2**32


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def stir(mix: str, nonce: str) -> str:
    """The mix stands for all of a round's nonces so far. It begins as the round's commitment."""
    return digest(f"{mix}:{nonce}")


def seal(salt: str, card: int) -> str:
    return digest(f"{salt}:{card}")


def public_order(mix: str, cards: int) -> list[int]:
    """The order in which a sealed deck's places are dealt. It needs no secret, so it can be checked with none."""
    return _permutation(_words(bytes.fromhex(mix), "order"), cards)


@dataclass(frozen=True)
class Secret:
    """What the room knows of one round's chance, and nobody else until the round is over."""

    key: bytes = field(default_factory=lambda: secrets.token_bytes(32), repr=False)

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.key).hexdigest()

    def throw(self, throw: Throw, mix: str, counter: int) -> Outcome:
        words = _words(self.key, f"dice:{mix}:{counter}")
        return tuple(1 + _below(throw.sides, words) for _ in range(throw.dice))

    def deck(self, cards: int) -> list[int]:
        """The card at each place, fixed before any nonce."""
        return _permutation(_words(self.key, "deck"), cards)

    def salt(self, place: int) -> str:
        return hmac.digest(self.key, f"salt:{place}".encode(), "sha256").hex()

    def seals(self, cards: int) -> tuple[str, ...]:
        return tuple(seal(self.salt(place), card) for place, card in enumerate(self.deck(cards)))

    def deck_commitment(self, cards: int) -> str:
        return digest("".join(self.seals(cards)))

    def deal(self, cards: int, mix: str) -> Outcome:
        deck = self.deck(cards)
        return tuple(deck[place] for place in public_order(mix, cards))


def _words(key: bytes, purpose: str) -> Iterator[int]:
    for block in itertools.count():
        yield from struct.unpack(">8I", hmac.digest(key, f"{purpose}:{block}".encode(), "sha256"))


def _below(bound: int, words: Iterator[int]) -> int:
    """Words past the last whole multiple of `bound` would favour the low numbers, so they are passed over."""
    usable = _WORD_VALUES - _WORD_VALUES % bound
    return next(word for word in words if word < usable) % bound


def _permutation(words: Iterator[int], size: int) -> list[int]:
    order = list(range(size))
    for last in range(size - 1, 0, -1):
        other = _below(last + 1, words)
        order[last], order[other] = order[other], order[last]
    return order
