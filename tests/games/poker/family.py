"""How the conformance suite plays poker."""

from backroom.games.cards import STANDARD_DECK
from tests.games.conformance.family import Family

SIT_AND_GO = {"format": "sit-and-go", "starting_stack": 6, "level_hands": 2, "prizes": "top-two"}
HOME_RING = {"rounds": 6, "most_buy_in": 8, "least_buy_in": 3, "straddle": True, "run_twice": True}
HOME_SIT_AND_GO = {**SIT_AND_GO, "schedule": "1/2 9m, break 1m, 2/4, 3/6/1, break 1m, 5/10", "rebuys": 1}


class PokerFamily(Family):
    def tables(self, game):
        return [
            ({"rounds": 4}, 2),
            ({"rounds": 3, "betting": "limit", "ante": 10, "least_buy_in": 2, "most_buy_in": 5}, 6),
            ({"betting": "pot-limit", "ante": 100, "big_blind_ante": True, **SIT_AND_GO}, 4),
            ({**HOME_RING, "dealers_choice": True}, 4),
            ({**HOME_SIT_AND_GO, "late_entry": True, "dealers_choice": game.key == "omaha"}, 3),
        ]

    def check_conserved(self, game, state):
        cards = [*state.stub, *(card for dealt in state.holes for card in dealt.cards)]
        assert len(cards) == len(set(cards))
        deal, options = state.running, state.options
        stacks = [each.chips for each in state.players]
        if deal:
            assert sum(each.began - each.stack for each in deal.entrants) == deal.pot
            stacks += [deal.pot, *(each.stack for each in deal.entrants if state.player(each.participant))]
        assert all(stack >= 0 for stack in stacks)
        if state.ending:
            assert sum(state.gains) == -state.raked
        elif not options.tournament:
            assert sum(stacks) == -sum(state.gains) - state.raked
        elif len(state.players) == len(state.gains):
            assert sum(stacks) == (len(state.gains) + state.rebuys) * options.first_stack

    def hidden_cards(self, state, viewer):
        """Mucking says that a hand is beaten, so it cannot be swapped for any other; test_showdown.py guards those."""
        deal = state.deal
        if deal is None:
            return ()
        known = [*deal.board, *deal.second_board, *state.hole_cards(viewer)]
        for each in deal.entrants:
            known += state.hole_cards(each.participant) if each.seat in deal.mucked else each.shown
        return [number for number, card in enumerate(STANDARD_DECK.cards) if card not in known]
