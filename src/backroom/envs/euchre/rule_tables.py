"""Euchre's rules as arrays. Each entry is found by asking the room's own game, so no rule is written again here.

A card is its number in the deck, and a set of cards or of actions is a mask.
"""

from functools import cache
from typing import Any, get_args

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from backroom.games.cards import EUCHRE_DECK, SUITS
from backroom.games.euchre import events
from backroom.games.euchre.deal import Deal, Phase, UpCardPlace, choices_for, is_farmers_hand
from backroom.games.euchre.game import carry_out, deal_out, seats_asked
from backroom.games.euchre.rules import SEATS, TRICKS, EuchreOptions, beats, left_of, makers_gain, suit_in_play
from backroom.games.euchre.state import EuchreState

Bid = Any  # compiled code has a record's fields as its attributes
Bids = NDArray[np.void]

_DECK = EUCHRE_DECK.cards
_NAMINGS = (f"{call}:{suit}" for call in ("name", "name-alone") for suit in SUITS)
ACTIONS = (*_DECK, "pass", "order", "order-alone", *_NAMINGS, "defend", "defend-alone", "keep", "redeal")
CARDS, REDEAL = len(_DECK), ACTIONS.index("redeal")

PHASES, UP_CARD_PLACES = get_args(Phase), get_args(UpCardPlace)
DISCARDING, PLAYING, ENDED = map(PHASES.index, ("discard", "play", "go-on"))
NONE = -1

FARMERS_CARDS = sum(is_farmers_hand([card]) << number for number, card in enumerate(_DECK))
_SUITS_IN_PLAY = np.array([[suit_in_play(card, trump) for card in _DECK] for trump in SUITS])
FOLLOWERS = (_SUITS_IN_PLAY[:, :, None] == _SUITS_IN_PLAY[:, None]) @ (1 << np.arange(CARDS))
"""By trump and the card led."""
BEATERS = np.array(
    [
        [sum(beats(card, best, trump) << number for number, card in enumerate(_DECK)) for best in _DECK]
        for trump in SUITS
    ]
)
"""By trump and the card that is winning."""

BID = np.dtype(
    [
        *((name, np.int64) for name in ("phase", "up_card_is", "passes", "trump", "maker", "sitting_out")),
        ("turn", np.int64),  # in the play, who leads first; at the end, who deals next
        ("actions", np.int64),  # but for the cards
        ("next", np.int16, (len(ACTIONS),)),  # by action; by any card, what follows the discard or the whole play
        ("gains", np.int8, (TRICKS + 1,)),  # the makers', by their tricks
        ("counts", np.bool_),  # at the end, towards a fixed number of deals
    ],
    align=True,
)
"""All that is public about a deal, but for its cards. Its seats are counted from the dealer's."""


@cache
def bids_for(options: EuchreOptions) -> Bids:
    """Every way that a deal can go. It begins at the number of the up-card's suit."""
    states = [_dealt(options, "A" + suit) for suit in SUITS]
    numbers, rows = {state.deal: number for number, state in enumerate(states)}, []
    for state in states:  # which grows as it goes
        rows.append(row := _described(state))
        for actions, after in _ways_on(state):
            row["next"][actions] = numbers.setdefault(after.deal, len(states))
            if len(numbers) > len(states):
                states.append(after)
    return np.array(rows, BID)


def _dealt(options: EuchreOptions, up_card: str) -> EuchreState:
    """Everybody has a farmer's hand, so that every choice is offered."""
    state = EuchreState(replace(options, deals=0), SEATS, next_dealer=0)
    return state.after(deal_out(state, [_DECK[0]] * len(SEATS) * TRICKS + [up_card]))


def _ways_on(state: EuchreState) -> list[tuple[int | slice, EuchreState]]:
    deal = _deal_of(state)
    if deal.phase == "go-on":
        return []
    if deal.phase == "play":
        return [(slice(CARDS), state.evolve(events.DealEnded(1, "made", None, 0, (0, 0), left_of(deal.dealer))))]
    seat = seats_asked(state)[0]
    if deal.phase == "discard":
        return [(slice(CARDS), state.after(carry_out(state, seat, _DECK[0])))]
    return [(ACTIONS.index(choice), state.after(carry_out(state, seat, choice))) for choice in _bids_open(state)]


def _bids_open(state: EuchreState) -> list[str]:
    deal, seat = _deal_of(state), seats_asked(state)[0]
    if deal.phase in ("discard", "play", "go-on"):
        return []
    return [choice.id for choice in choices_for(deal, state.options, seat, state.hands[seat])]


def _described(state: EuchreState) -> Bid:
    deal, row = _deal_of(state), np.zeros(1, BID)[0]
    contract, outcome = deal.contract, deal.outcome
    row["phase"], row["up_card_is"] = PHASES.index(deal.phase), UP_CARD_PLACES.index(deal.up_card_is)
    row["passes"], row["sitting_out"] = deal.passes, sum(1 << seat for seat in deal.sitting_out)
    row["trump"], row["maker"] = (SUITS.index(contract.trump), contract.maker) if contract else (NONE, NONE)
    row["turn"], row["counts"] = (outcome.next_dealer, outcome.counts) if outcome else (seats_asked(state)[0], False)
    row["actions"] = sum(1 << ACTIONS.index(choice) for choice in _bids_open(state))
    if contract:
        manner = {"alone": contract.alone, "lone_defender": contract.lone_defender is not None}
        row["gains"] = [makers_gain(state.options.scoring, tricks, **manner) for tricks in range(TRICKS + 1)]
    return row


def _deal_of(state: EuchreState) -> Deal:
    assert state.deal
    return state.deal
