"""The euchre bots: their rules of thumb, what a good partner does not do unless it clearly pays, and the levels."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from random import Random

from backroom.bots.bot import Bot, DuelRound, FamilyBots
from backroom.core.local_table import LocalTable
from backroom.core.prompts import Answer, Ask, Prompt
from backroom.engine.euchre.bidding import best_trump, margin, usual_discard
from backroom.engine.euchre.knowledge import Knowledge
from backroom.engine.euchre.masks import cards_in, mask_of
from backroom.engine.euchre.valuation import Valuation, value_choices
from backroom.games.cards import SUITS, Card, Suit
from backroom.games.euchre.deal import DEFEND_ALONE, PASS, REDEAL, allowed_cards, open_calls
from backroom.games.euchre.game import Euchre
from backroom.games.euchre.rules import (
    SEATS,
    TRICKS,
    EuchreOptions,
    Seat,
    beats,
    height,
    makers_gain,
    partner_of,
    suit_in_play,
    team_of,
)
from backroom.games.euchre.state import EuchreView

_PRICE_OF_ODDNESS = 0.002  # points for each place down the natural order, which settles ties and little else
EXPERTS_SAMPLES = 400
_HURRIED_SAMPLES = (120, 40)
_BEGINNERS_MISCOUNT = 0.45  # tricks

_Chooser = Callable[[EuchreView, Sequence[str], Random], str]


class TrickFacts(Knowledge):
    def __init__(self, view: EuchreView) -> None:
        super().__init__(view)
        assert self.deal.contract
        self.contract, self.trump = self.deal.contract, self.deal.contract.trump
        self.cards = allowed_cards(self.deal, view.hand)
        self.best = self.deal.trick.best(self.trump) if self.deal.trick.plays else None
        self.partner = partner_of(self.seat)
        self.opponents = self.deal.opponents_in_play(self.seat)
        self.is_defending = team_of(self.contract.maker) != team_of(self.seat)

    @property
    def partner_is_winning(self) -> bool:
        return self.best is not None and self.best.seat == self.partner

    def suit(self, card: Card) -> Suit:
        return suit_in_play(card, self.trump)

    def is_trump(self, card: Card) -> bool:
        return self.suit(card) == self.trump

    def cost(self, card: Card) -> tuple[bool, int]:
        """Orders cards by how much it hurts to part with them."""
        return self.is_trump(card), height(card, self.trump)

    def takes_over(self, card: Card) -> bool:
        return self.best is None or beats(card, self.best.card, self.trump)

    def is_highest_left(self, card: Card) -> bool:
        """Of its suit, among all that the opponents can hold."""
        theirs = (other for seat in self.opponents for other in self.may_hold(seat))
        return not any(self.suit(other) == self.suit(card) and beats(other, card, self.trump) for other in theirs)

    def is_sure(self, card: Card) -> bool:
        """Whether no opponent who has yet to play can beat it."""
        return not any(beats(threat, card, self.trump) for threat in self._threats)

    def may_hold_trump(self, seat: Seat) -> bool:
        return seat not in self.deal.sitting_out and any(map(self.is_trump, self.may_hold(seat)))

    @cached_property
    def _threats(self) -> tuple[Card, ...]:
        return tuple(card for seat in self.deal.yet_to_play if seat in self.opponents for card in self.may_hold(seat))


def usual_call(view: EuchreView, choices: Sequence[str], boldness: float = 0.0) -> str:
    """`boldness` is the tricks by which he overrates his hand."""
    knowledge, hand = Knowledge(view), mask_of(view.hand)
    auction, turn = knowledge.auction, knowledge.deal.passes
    trump = best_trump(hand, auction, turn)
    calls = [call for call in open_calls(knowledge.deal, view.options) if call.trump == SUITS[trump]]
    sound = [call.id for call in calls if margin(hand, auction, turn, trump, call.alone) + boldness > 0]
    return next(choice for choice in (*reversed(sound), PASS.id, calls[0].id) if choice in choices)


def natural_order(facts: TrickFacts) -> list[Card]:
    """The cards that he may discard or play, the most natural first."""
    order = sorted(facts.cards, key=facts.cost)
    natural: Card | None
    if facts.deal.phase == "discard":
        [natural] = cards_in(usual_discard(mask_of(facts.cards), mask_of([facts.deal.up_card])))
    else:
        natural = _natural_lead(facts, order) if facts.best is None else _natural_winner(facts, order)
    return sorted(order, key=lambda card: card != natural)


def _natural_lead(facts: TrickFacts, order: Sequence[Card]) -> Card | None:
    """Makers draw trumps, and anybody cashes a winner."""
    trumps = [card for card in order if facts.is_trump(card)]
    if trumps and not facts.is_defending and any(map(facts.may_hold_trump, facts.opponents)):
        if facts.is_highest_left(trumps[-1]):
            return trumps[-1]
        if not facts.deal.tricks and (len(trumps) > 2 or facts.contract.maker == facts.partner):
            return trumps[0]
    return next((card for card in reversed(order) if card not in trumps and facts.is_highest_left(card)), None)


def _natural_winner(facts: TrickFacts, order: Sequence[Card]) -> Card | None:
    """The cheapest card that is likely to take the trick, unless partner's is likely to."""
    assert facts.best
    winners = [card for card in order if facts.takes_over(card)]
    likely = [card for card in winners if facts.is_sure(card) or facts.is_highest_left(card)]
    if facts.partner_is_winning:
        is_safe = facts.is_sure(facts.best.card) or facts.is_highest_left(facts.best.card)
        if is_safe or facts.is_trump(facts.best.card):
            return None
    ruffs = [card for card in winners if facts.suit(card) != facts.deal.trick.led(facts.trump)]
    return next(iter(ruffs or likely or ([] if facts.partner_is_winning else winners)), None)


def takes_partners_sure_trick(facts: TrickFacts, card: Card) -> bool:
    best = facts.best
    return best is not None and facts.partner_is_winning and facts.is_sure(best.card) and facts.takes_over(card)


def trumps_partners_high_card(facts: TrickFacts, card: Card) -> bool:
    """It is not sure, since it may yet be trumped."""
    best = facts.best
    if best is None or not facts.partner_is_winning or facts.is_trump(best.card):
        return False
    return facts.is_trump(card) and facts.is_highest_left(best.card)


def wastes_a_high_card(facts: TrickFacts, card: Card) -> bool:
    """A lower card of its suit would do as much for this trick, or a plain card would for a trump that cannot win."""
    cheaper = [other for other in facts.cards if facts.cost(other) < facts.cost(card)]
    same_suit = [other for other in cheaper if facts.suit(other) == facts.suit(card)]
    if facts.deal.phase == "discard" or not facts.takes_over(card):
        return bool(cheaper if facts.is_trump(card) else same_suit)
    return facts.best is not None and any(facts.takes_over(other) and facts.is_sure(other) for other in same_suit)


def leads_trump_into_the_makers(facts: TrickFacts, card: Card) -> bool:
    return _leads_trump(facts, card) and facts.is_defending


def draws_only_partners_trumps(facts: TrickFacts, card: Card) -> bool:
    if not _leads_trump(facts, card) or any(map(facts.may_hold_trump, facts.opponents)):
        return False
    return facts.may_hold_trump(facts.partner)


def _leads_trump(facts: TrickFacts, card: Card) -> bool:
    return facts.deal.phase == "play" and facts.best is None and facts.is_trump(card)


_PRICES: dict[Callable[[TrickFacts, Card], bool], float] = {
    takes_partners_sure_trick: 0.15,
    trumps_partners_high_card: 0.04,
    wastes_a_high_card: 0.15,
    leads_trump_into_the_makers: 0.04,
    draws_only_partners_trumps: 0.08,
}


def price_of_lapses(facts: TrickFacts, card: Card) -> float:
    return sum(price for lapse, price in _PRICES.items() if lapse(facts, card))


def goes_alone_for_nothing(view: EuchreView, choice: str) -> bool:
    """Whether it sends partner away, though whatever it could win with him would win the game too."""
    assert view.seat is not None
    if view.options.deals:
        return False
    needed, scoring = view.options.target - view.scores[team_of(view.seat)], view.options.scoring
    if choice == DEFEND_ALONE.id:
        return needed <= -makers_gain(scoring, 1, alone=True)
    return "-alone" in choice and all(
        min(needed, makers_gain(scoring, tricks, alone=True)) <= makers_gain(scoring, tricks, alone=False)
        for tricks in range(TRICKS + 1)
    )


def sensible(view: EuchreView, choices: Sequence[str]) -> list[str]:
    """Under the Canadian rule, going alone may be the only way to order it up."""
    return [
        choice
        for choice in choices
        if not (goes_alone_for_nothing(view, choice) and choice.replace("-alone", "") in choices)
    ]


def preferred(view: EuchreView, valuations: Sequence[Valuation]) -> Valuation:
    choices = sensible(view, [each.choice for each in valuations])
    prices = dict.fromkeys(choices, 0.0)
    if view.phase in ("discard", "play"):
        facts = TrickFacts(view)
        for place, card in enumerate(natural_order(facts)):
            prices[card] = place * _PRICE_OF_ODDNESS + price_of_lapses(facts, card)
    candidates = (each for each in valuations if each.choice in choices)
    return max(candidates, key=lambda each: each.worth - prices[each.choice])


def _beginner(view: EuchreView, choices: Sequence[str], random: Random) -> str:
    """Miscounts his hand and leads anything, but follows sensibly."""
    if view.phase in ("order", "name"):
        return usual_call(view, choices, random.gauss(0, _BEGINNERS_MISCOUNT))
    if view.phase == "play" and view.deal and not view.deal.trick.plays:
        return random.choice(choices)
    return _by_heuristics(view, choices, random)


def _by_heuristics(view: EuchreView, choices: Sequence[str], random: Random) -> str:
    match view.phase:
        case "order" | "name":
            return usual_call(view, choices)
        case "discard" | "play":
            return natural_order(TrickFacts(view))[0]
    return REDEAL.id if REDEAL.id in choices else choices[0]


def _by_search(samples: int, view: EuchreView, choices: Sequence[str], random: Random) -> str:
    return preferred(view, value_choices(view, choices, samples, random.getrandbits(63))).choice


def _answer(choose: _Chooser, view: EuchreView, prompt: Prompt, random: Random) -> Answer:
    choices = sensible(view, [choice.id for choice in prompt.choices])
    return Answer(choices[0] if len(choices) == 1 else choose(view, choices, random))


LEVELS: Mapping[str, Bot] = {
    "beginner": partial(_answer, _beginner),
    "club": partial(_answer, _by_heuristics),
    "expert": partial(_answer, partial(_by_search, EXPERTS_SAMPLES)),
}


def _margin(table: LocalTable) -> float:
    blue, red = table.state.scores
    return float(blue - red)


def _warm_up() -> None:
    """Plays a deal, in which every compiled function is called."""
    game, random = Euchre(), Random(0)
    table = LocalTable(game, EuchreOptions(stick_the_dealer=True), len(SEATS), random)
    while isinstance(pending := table.advance(), Ask) and not game.rounds_played(table.state):
        [prompt] = pending.prompts
        view = game.view(table.state, prompt.participant)
        answers = [bot(view, prompt, random) for bot in LEVELS.values()]
        table.act(prompt.participant, answers[-1])


EUCHRE_BOTS = FamilyBots(
    LEVELS,
    "expert",
    lambda game: DuelRound({}, len(SEATS), _margin, "points a deal"),
    _warm_up,
    instant=("beginner", "club"),
    hurried={"expert": [partial(_answer, partial(_by_search, samples)) for samples in _HURRIED_SAMPLES]},
)
