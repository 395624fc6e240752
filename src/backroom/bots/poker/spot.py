"""One decision, as the bot that faces it sees it."""

from functools import cached_property
from random import Random

from backroom.bots.poker.reading import calling_range, read_range
from backroom.bots.poker.style import Style
from backroom.core.prompts import Answer, Prompt
from backroom.engine.poker.ranges import Field, Weights
from backroom.games.poker.betting import pot_raise
from backroom.games.poker.view import PokerView

_COMMITTED = 0.6  # of the stack: a bet so large may as well be all of it
_STEPS_IN_A_BLIND = 10  # bets are round numbers


class Spot:
    def __init__(self, style: Style, view: PokerView, prompt: Prompt, random: Random) -> None:
        assert view.deal
        assert view.seat is not None
        self.style, self.deal, self.random = style, view.deal, random
        self.me, self.to_call = view.deal.at(view.seat), view.to_call or 0
        self.opponents = [each for each in view.deal.live if each.seat != view.seat]
        self.raising = next((choice for choice in prompt.choices if choice.id == "raise"), None)
        self.field = Field(view.variant, view.hand, view.deal.board, random.getrandbits(62))
        self.limit = view.terms.betting == "limit"
        self.raises = sum(act.street == view.street and act.move in ("bet", "raise") for act in view.deal.actions)

    @property
    def depth(self) -> int:
        """The most that he can win from one opponent in this round and those to come."""
        return min(self.me.stack + self.me.bet, max(each.stack + each.bet for each in self.opponents))

    @property
    def pot_odds(self) -> float:
        """The equity that a call needs. Whatever is bet beyond his stack is not his to win."""
        beyond = sum(max(0, each.bet - self.me.bet - self.to_call) for each in self.deal.entrants)
        return self.to_call / (self.deal.pot - beyond + self.to_call)

    @property
    def in_position(self) -> bool:
        return self.deal.live[-1] == self.me

    @property
    def has_initiative(self) -> bool:
        aggressors = [act.seat for act in self.deal.actions if act.move in ("bet", "raise")]
        return aggressors[-1:] == [self.me.seat]

    @cached_property
    def ranges(self) -> list[Weights]:
        """Of those who are likely to see the next card: before the flop, most who have yet to act will fold."""
        acted = {act.seat for act in self.deal.actions}
        rivals = [each for each in self.opponents if each.seat in acted or not each.stack] or self.opponents[:1]
        heed, anything = self.style.heed, self.field.any_hand()
        return [heed * read_range(self.field, self.deal, each.seat) + (1 - heed) * anything for each in rivals]

    @cached_property
    def equity(self) -> float:
        return self.field.equity(self.ranges, self.style.boards)

    def edge_when_called(self, size: float) -> float:
        """His equity beyond a fair share, against the hands that would call a bet of so much of the pot."""
        calling = [calling_range(self.field, self.deal, each, size) for each in self.ranges[:3]]
        fair = 1 / (len(calling) + 1)
        return (self.field.equity(calling, self.style.boards) - fair) / (2 * fair)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def stay(self) -> Answer:
        return Answer("call" if self.to_call else "check")

    def give_up(self) -> Answer:
        return Answer("fold" if self.to_call else "check")

    def raise_by(self, size: float) -> Answer:
        """By so much of the pot, or as near as is allowed."""
        return self.raise_to(pot_raise(self.deal, self.me, size))

    def raise_to(self, total: float) -> Answer:
        if self.raising is None or self.raising.min is None or self.raising.max is None:
            return self.stay()
        step = max(1, self.deal.terms.big_blind // _STEPS_IN_A_BLIND)
        wanted = self.depth if total >= _COMMITTED * self.depth else round(total / step) * step
        return Answer("raise", min(max(wanted, self.raising.min), self.raising.max))
