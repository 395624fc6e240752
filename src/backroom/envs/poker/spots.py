"""The points in a line of betting. Until the showdown, a line goes the same way with any cards."""

from collections.abc import Hashable, Sequence

from backroom.core.native.arrays import Floats
from backroom.core.prompts import Answer, Prompt, Result
from backroom.envs.episode import OVER
from backroom.envs.poker.observing import betting_seen
from backroom.games.poker.deal import Deal
from backroom.games.poker.variants import Seat
from backroom.games.poker.view import sizes_for

ACTIONS = ("fold", "check-or-call", "raise-least", "raise-half-pot", "raise-pot", "raise-most")

_FOLD, _CHECK_OR_CALL, _FIRST_RAISE = range(3)


class Spot:
    """A decision, or the end. The cards in its `deal` are those of the first hand that came this way."""

    __slots__ = ("_seen", "answers", "deal", "rivals", "scores", "seat")

    def __init__(self, deal: Deal, pending: Prompt | Result) -> None:
        self.deal = deal
        self._seen: dict[Seat, Floats] = {}
        if isinstance(pending, Prompt):
            self.seat, self.answers = pending.participant, _answers(deal, pending)
        else:
            self.seat, self.answers, self.scores = OVER, {}, pending.scores
        is_showdown = self.seat == OVER and len(deal.live) > 1
        self.rivals = [each.seat for each in deal.live] if is_showdown else []

    def seen_by(self, seat: Seat, players: int) -> Floats:
        if seat not in self._seen:
            self._seen[seat] = betting_seen(self.deal, seat, players)
        return self._seen[seat]


def order_of(strengths: Sequence[tuple[int, int]]) -> Hashable:
    """Who beats whom, high and low, and who has a low, which is all that a showdown needs of the cards."""
    return tuple((high > other, low > its_low, low > 0) for high, low in strengths for other, its_low in strengths)


def _answers(deal: Deal, prompt: Prompt) -> dict[int, Answer]:
    """By action. Of raises that come to the same amount, only the first is offered."""
    answers: dict[int, Answer] = {}
    for choice in prompt.choices:
        if choice.id == "raise" and (sizes := sizes_for(deal, deal.at(prompt.participant))):
            for action, total in enumerate((choice.min, sizes.half_pot, sizes.pot, choice.max), _FIRST_RAISE):
                if (answer := Answer(choice.id, total)) not in answers.values():
                    answers[action] = answer
        else:
            answers[_FOLD if choice.id == "fold" else _CHECK_OR_CALL] = Answer(choice.id)
    return answers
