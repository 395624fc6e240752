"""How the conformance suite plays euchre."""

from backroom.games.cards import EUCHRE_DECK
from tests.games.conformance.family import Family

EVERY_OPTION = {"stick_the_dealer": True, "defend_alone": True, "canadian_loner": True, "farmers_hand": True}


class EuchreFamily(Family):
    def tables(self, game):
        return [({}, 4), ({"scoring": "standard", "target": 5}, 4), (EVERY_OPTION, 4), ({"deals": 4}, 4)]

    def check_conserved(self, game, state):
        deal = state.deal
        if deal is None:
            return
        cards = [*(card for hand in state.hands for card in hand), *(play.card for play in deal.plays)]
        cards += [state.discard] if state.discard else []
        cards += [] if deal.up_card_is == "taken" else [deal.up_card]
        assert len(cards) == len(set(cards)) == 21
        assert set(cards) <= set(EUCHRE_DECK.cards)

    def hidden_cards(self, state, viewer):
        if state.deal is None:
            return ()
        seen = {state.deal.up_card, *(play.card for play in state.deal.plays)}
        if (seat := state.seat_of(viewer)) is not None:
            seen |= {*state.hands[seat], state.discard if seat == state.deal.dealer else None}
        return [number for number, card in enumerate(EUCHRE_DECK.cards) if card not in seen]
