import itertools
from collections import Counter

import pytest

from backroom.core import chance
from backroom.core.chance import Secret, public_order, stir
from backroom.core.prompts import Shuffle, Throw
from backroom.core.proof import NonceAdded, Proof

SECRET = Secret(bytes(range(32)))
MIX = SECRET.commitment


def chi_squared(counts, kinds):
    expected = counts.total() / kinds
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def committed(cards=0):
    return Proof().evolve(Proof().commit(SECRET, cards))


def test_the_36_throws_are_equally_likely():
    counts = Counter(SECRET.throw(Throw(2), MIX, counter) for counter in range(18_000))
    assert set(counts) == set(itertools.product(range(1, 7), repeat=2))
    assert chi_squared(counts, 36) < 66.6  # exceeded one time in a thousand


def test_nonces_alone_make_every_deal_equally_likely():
    counts = Counter(SECRET.deal(4, stir(MIX, str(nonce))) for nonce in range(6000))
    assert chi_squared(counts, 24) < 49.7


def test_the_secret_alone_makes_every_deck_equally_likely():
    counts = Counter(tuple(Secret(number.to_bytes(32)).deck(4)) for number in range(6000))
    assert chi_squared(counts, 24) < 49.7


def test_a_word_that_would_favour_low_faces_is_passed_over():
    assert chance._below(6, iter([2**32 - 1, 2**32 - 4, 2**32 - 5])) == 5


def test_a_throw_depends_on_the_secret_the_nonces_their_order_and_the_counter():
    mixes = [MIX, stir(MIX, "ab"), stir(stir(MIX, "a"), "b"), stir(stir(MIX, "b"), "a")]
    throws = [
        secret.throw(Throw(20), mix, counter) for secret in (SECRET, Secret()) for mix in mixes for counter in (0, 1)
    ]
    assert len(set(throws)) == len(throws)


def test_a_secret_is_not_printed():
    assert repr(SECRET) == "Secret()"


def test_chance_is_proven_only_by_a_nonce_sent_after_the_commitment():
    proof = committed()
    assert not proof.draw(SECRET, Throw(2))[0].proven
    proof = proof.evolve(NonceAdded("ann", "early", blind=True))
    assert not proof.draw(SECRET, Throw(2))[0].proven
    proof = proof.evolve(NonceAdded("ann", "in time"))
    assert proof.draw(SECRET, Throw(2))[0].proven
    assert not proof.evolve(proof.commit(Secret(), 0)).draw(SECRET, Throw(2))[0].proven


def test_a_deck_is_dealt_once_and_only_as_sealed():
    proof = committed(cards=52)
    with pytest.raises(RuntimeError, match="52 cards"):
        proof.draw(SECRET, Shuffle(24))
    drawn, deal = proof.draw(SECRET, Shuffle(52))
    assert sorted(deal) == list(range(52))
    assert drawn.dice is None
    with pytest.raises(RuntimeError, match="shuffle once"):
        proof.evolve(drawn).draw(SECRET, Shuffle(52))


def test_only_the_shown_cards_are_opened():
    proof = committed(cards=52)
    drawn, deal = proof.draw(SECRET, Shuffle(52))
    opening = proof.evolve(drawn).reveal(SECRET, deal[:3])
    assert {(each.place, each.card) for each in opening.opened} == set(
        zip(public_order(MIX, 52)[:3], deal, strict=False)
    )
