"""How the conformance suite plays video poker."""

from tests.games.conformance.family import Family


class VideoPokerFamily(Family):
    buy_in = 310  # a dozen coins and a part of one, so that some sessions go broke

    def tables(self, game):
        return [({"rounds": 12}, 1), ({"machine": "joker-poker", "rounds": 30}, 1), ({"coin": 100}, 1)]

    def check_conserved(self, game, state):
        cards = state.dealt + state.stock
        assert len(cards) == len(set(cards)) in (0, 10)
        assert state.credits >= 0
        if state.ending:
            assert (state.chips, state.ending.gain) == (0, state.gain)
        elif not state.top_ups:
            assert state.chips == self.buy_in + state.gain

    def hidden_cards(self, state, viewer):
        if state.dealt:
            seen = state.dealt if viewer == state.player else ()
        else:
            seen = state.last.dealt + state.last.hand if state.last else ()
        return [number for number, card in enumerate(state.machine.deck.cards) if card not in seen]
