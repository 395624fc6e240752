"""Poker in numbers. Seats are counted from the viewer's, to his left, and chips as shares of all that are dealt in.

An observation is made only from the public `Deal` and one seat's own cards, so it can leak nothing.
"""

from collections.abc import Mapping
from itertools import accumulate
from random import Random
from typing import Any, Self

from backroom.bots.bot import Bot
from backroom.core.errors import BadInput
from backroom.core.game import Game
from backroom.core.local_table import draw
from backroom.core.native.arrays import Floats, Ints
from backroom.core.prompts import Answer, Ask, Prompt, Result
from backroom.envs.arrays import Flags, Mask
from backroom.envs.batches import Batch
from backroom.envs.episode import ENDLESS, OVER, Episode
from backroom.games.cards import STANDARD_DECK, Card
from backroom.games.poker import betting
from backroom.games.poker.deal import Deal, Entrant
from backroom.games.poker.dealer import Dealer
from backroom.games.poker.options import PokerOptions
from backroom.games.poker.ranking import HAND_RANKS, hand_rank
from backroom.games.poker.state import PokerState
from backroom.games.poker.variants import FLOP_CARDS, STREETS, Seat
from backroom.games.poker.view import read_hand, sizes_for

_FOLD, _CHECK_OR_CALL, _FIRST_RAISE = range(3)
_BETWEEN_HANDS = {"go-on": "go-on", "rebuy": "watch"}  # no decisions of the game, so no agent is asked
_FOR_PEOPLE = ("schedule", "rebuys", "late_entry", "straddle", "run_twice", "dealers_choice")
_SEEDS = 1 << 64
_RAISES_COUNTED = 4  # by one player on one street
_STREETS, _RANKS = tuple(STREETS.values()), tuple(HAND_RANKS)

# Where each part of an observation begins.
_FLOP, _TURN, _RIVER, _STREET = accumulate([len(STANDARD_DECK)] * 4)
_RANK, _LOW, _CHIPS, _SEATS = accumulate((_STREET + len(_STREETS), len(_RANKS), 1, 3))
_BY_STREET = 6  # within a seat's
_SEAT_SIZE = _BY_STREET + 2 * len(_STREETS)


class PokerEpisode(Episode):
    actions = ("fold", "check-or-call", "raise-least", "raise-half-pot", "raise-pot", "raise-most")

    def __init__(self, game: Game[Any, Any], options: PokerOptions, players: int) -> None:
        super().__init__(game, options, players)
        if not game.has_end(options):
            raise BadInput(ENDLESS)
        if given := [name for name in _FOR_PEOPLE if getattr(options, name)]:
            raise BadInput(f"An environment has no clock, and no action but a bet, so it cannot have {given[0]!r}.")
        self.size = _SEATS + players * _SEAT_SIZE
        self._start = game.start(options, game.usual_sitters(options, players))
        self._state: PokerState = self._start
        self._random = Random(0)
        self._answers: dict[int, Answer] = {}

    @staticmethod
    def with_defaults(given: Mapping[str, object]) -> Mapping[str, object]:
        return given if given.get("format") == "sit-and-go" else {"rounds": 1, **given}

    def seed(self, seed: int) -> None:
        self._random.seed(seed)

    def begin(self) -> None:
        self._go_on(self._start)

    def allows(self, action: int) -> bool:
        return action in self._answers

    def act(self, action: int) -> bool:
        if action not in self._answers:
            return False
        dealer = Dealer(self._state, with_equities=False)
        dealer.after(betting.answered(self._deal, self._deal.at(self.seat), self._answers[action]))
        self._go_on(dealer.state)
        return True

    def observe(self, seat: int, numbers: Floats, mask: Mask) -> None:
        _write_deal(numbers.data, self._deal, seat, self._state.hole_cards(seat), self.players)
        for action in self._answers if seat == self.seat else ():
            mask[action] = 1

    def rewards(self) -> list[float]:
        """The gain in big blinds, or at a sit-and-go in entries."""
        unit = self.options.entry if self.options.tournament else self.options.big_blind
        return [score / unit for score in self._scores]

    @property
    def state(self) -> PokerState:
        return self._state

    def bot_action(self, bot: Bot, seed: str) -> int:
        """Its bet becomes the nearest that has an action."""
        prompt = self.prompt_in(self._state)
        wanted = bot(self.view(self.seat), prompt, Random(f"{seed} {prompt.id}"))
        alike = {action: answer for action, answer in self._answers.items() if answer.choice == wanted.choice}
        return min(alike, key=lambda action: abs((alike[action].amount or 0) - (wanted.amount or 0)))

    def batch(self, count: int, seed: int | None) -> Batch:
        return PokerBatch(self, count, seed)

    def copy(self) -> Self:
        other = super().copy()
        other._random = Random.__new__(Random)  # since `copy.copy` would first seed it from the system
        other._random.setstate(self._random.getstate())
        return other

    @property
    def _deal(self) -> Deal:
        assert self._state.deal
        return self._state.deal

    def _go_on(self, state: PokerState) -> None:
        game = self.game
        while not isinstance(pending := game.pending(state), Result):
            if not isinstance(pending, Ask):
                dealer = Dealer(state, with_equities=False)
                dealer.deal_out(STANDARD_DECK.cards_at(draw(pending, self._random)))
                state = dealer.state
            elif not pending.prompts:  # too few have chips to go on
                state = state.after(game.close(state))
            elif (prompt := pending.prompts[0]).kind in _BETWEEN_HANDS:
                state = state.after(game.decide(state, prompt.participant, Answer(_BETWEEN_HANDS[prompt.kind])))
            else:
                self._state, self.seat = state, prompt.participant
                self._answers = _answers(self._deal, prompt)
                return
        self._state, self.seat, self._answers, self._scores = state, OVER, {}, pending.scores


class PokerBatch(Batch):
    """Takes its games one by one."""

    _episode: PokerEpisode

    def _seed(self, seed: int) -> None:
        self._games = [self._episode.copy() for _ in self._rows]
        for row, game in enumerate(self._games):
            game.seed(seed + row * _SEEDS)

    def _begin(self) -> None:
        for game in self._games:
            _begin_with_a_decision(game)

    def _count_legal(self, actions: Ints) -> int:
        pairs = enumerate(zip(self._games, actions.tolist(), strict=True))
        return next((row for row, (game, action) in pairs if not game.allows(action)), len(actions))

    def _act(self, actions: Ints, rewards: Floats, over: Flags) -> None:
        for row, (game, action) in enumerate(zip(self._games, actions.tolist(), strict=True)):
            game.act(action)
            if game.seat == OVER:
                rewards[row], over[row] = game.rewards(), True
                _begin_with_a_decision(game)

    def _observe(self, numbers: Floats, masks: Mask, seats: Ints) -> None:
        numbers[:], masks[:], seats[:] = 0, 0, [game.seat for game in self._games]
        for game, row, mask in zip(self._games, numbers, masks, strict=True):
            game.observe(game.seat, row, mask)


def _begin_with_a_decision(game: Episode) -> None:
    game.begin()
    if game.seat == OVER:
        raise BadInput("With those options a game can end before anybody acts, so it cannot be in a batch.")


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


def _write_deal(cells: Any, deal: Deal, me: Seat, hand: tuple[Card, ...], players: int) -> None:
    """`cells` is a memoryview, which is quicker than NumPy, one number at a time."""
    for card in hand:
        cells[STANDARD_DECK.number(card)] = 1
    for at, card in zip((*[_FLOP] * FLOP_CARDS, _TURN, _RIVER), deal.board, strict=False):
        cells[at + STANDARD_DECK.number(card)] = 1
    cells[_STREET + _STREETS.index(deal.street)] = 1
    if hand and deal.board:
        reading = read_hand(deal, me, hand)
        cells[_RANK + _RANKS.index(hand_rank(reading.high))] = 1
        cells[_LOW] = reading.low is not None
    chips, mine = sum(each.began for each in deal.entrants), deal.entrant(me)
    owed = betting.to_call(deal, mine) if mine and not mine.folded and not deal.outcome else 0
    for at, amount in enumerate((deal.pot, owed, deal.terms.big_blind), _CHIPS):
        cells[at] = min(amount / chips, 1)
    for him in deal.entrants:
        _write_seat(cells, _SEATS + (him.seat - me) % players * _SEAT_SIZE, deal, him, chips)


def _write_seat(cells: Any, first: int, deal: Deal, him: Entrant, chips: int) -> None:
    seat = him.seat
    flags = not him.folded, seat == deal.positions.button, seat == deal.positions.big_blind
    for at, number in enumerate((*flags, him.stack / chips, him.bet / chips, (him.staked + him.ante) / chips), first):
        cells[at] = number
    for act in deal.actions:
        if act.seat == seat:
            at = first + _BY_STREET + 2 * _STREETS.index(act.street)
            cells[at] = min(cells[at] + (act.move in ("bet", "raise")) / _RAISES_COUNTED, 1)
            cells[at + 1] = min(cells[at + 1] + act.paid / chips, 1)
