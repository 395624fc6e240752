"""Euchre in numbers. Seats are counted from the viewer's, to his left."""

from collections.abc import Mapping
from itertools import accumulate
from random import Random
from typing import Any, Self, get_args

from backroom.bots.bot import Bot
from backroom.core.game import Game
from backroom.core.local_table import draw
from backroom.core.native.arrays import Floats
from backroom.core.prompts import Chance
from backroom.envs.episode import OVER, Episode, Mask, copy_of, sign
from backroom.games.cards import EUCHRE_DECK, SUITS, Card
from backroom.games.euchre.deal import GO_ON, Deal, Phase, UpCardPlace, choices_for
from backroom.games.euchre.game import seats_asked, state_and_events_after
from backroom.games.euchre.rules import SEATS, TRICKS, EuchreOptions, Seat, left_of, team_of
from backroom.games.euchre.state import EuchreState, Hand

_NAMINGS = (f"{call}:{suit}" for call in ("name", "name-alone") for suit in SUITS)
_ACTIONS = (*EUCHRE_DECK.cards, "pass", "order", "order-alone", *_NAMINGS, "defend", "defend-alone", "keep", "redeal")
_NUMBERS = {name: number for number, name in enumerate(_ACTIONS)}  # a card's is also its number in the deck
_PHASES, _UP_CARD_PLACES = get_args(Phase), get_args(UpCardPlace)
_CARDS, _SEATS = len(EUCHRE_DECK), len(SEATS)

# Where each part of an observation begins, and then each part of a trick.
_DISCARD, _UP_CARD, _UP_CARD_IS, _PHASE, _DEALER = accumulate((_CARDS,) * 3 + (len(_UP_CARD_PLACES), len(_PHASES)))
_PASSES, _TRUMP, _MAKER, _OUT, _SCORES, _TRICKS = accumulate((_DEALER + _SEATS, 9, len(SUITS), _SEATS, _SEATS, 2))
_LEADER, _WINNER, _TRICK_SIZE = accumulate((_SEATS * _CARDS, _SEATS, _SEATS))


class EuchreEpisode(Episode):
    """It follows the game's own rules without its prompts and views, whose words would be most of the work."""

    actions = _ACTIONS
    size = _TRICKS + TRICKS * _TRICK_SIZE

    def __init__(self, game: Game[Any, Any], options: EuchreOptions, players: int) -> None:
        super().__init__(game, options, players)
        self._start = self._state = game.start(options, game.usual_sitters(options, players))
        self._full_score = options.deals * game.most_in_a_deal or options.target
        self._random = Random(0)
        self._legal: list[int] = []

    @staticmethod
    def with_defaults(given: Mapping[str, object]) -> Mapping[str, object]:
        return {"target": 1, **given}

    def seed(self, seed: int) -> None:
        self._random.seed(seed)

    def begin(self) -> None:
        self._go_on(self._start)

    def allows(self, action: int) -> bool:
        return action in self._legal

    def act(self, action: int) -> bool:
        if action not in self._legal:
            return False
        self._go_on(state_and_events_after(self._state, self.seat, _ACTIONS[action])[0])
        return True

    def observe(self, seat: int, numbers: Floats, mask: Mask) -> None:
        state, cells, allowed = self._state, numbers.data, mask.data  # quicker than NumPy, one number at a time
        _write_own_cards(cells, state.hands[seat], state.discard if seat == state.deal.dealer else None)
        _write_bidding(cells, state.deal, seat)
        _write_tricks(cells, state.deal, seat)
        if any(state.scores):
            for team, score in enumerate(state.scores):
                numbers[_SCORES + (team != team_of(seat))] = min(score / self._full_score, 1)
        for action in self._legal if seat == self.seat else ():
            allowed[action] = 1

    def rewards(self) -> list[float]:
        """The lead in points, but 1 or -1 in a game to a target above 1."""
        scores, counts_points = self._state.scores, self.options.deals or self.options.target == 1
        leads = [scores[team_of(seat)] - scores[team_of(left_of(seat))] for seat in SEATS]
        return [float(lead) if counts_points else sign(lead) for lead in leads]

    @property
    def state(self) -> EuchreState:
        state: EuchreState = self._state
        return state

    def bot_action(self, bot: Bot, seed: str) -> int:
        prompt = self.prompt()
        return _NUMBERS[bot(self.view(self.seat), prompt, Random(f"{seed} {prompt.id}")).choice]

    def copy(self) -> Self:
        other = super().copy()
        other._random = copy_of(self._random)
        return other

    def _go_on(self, state: EuchreState) -> None:
        while not state.ending:
            if not (asked := seats_asked(state)):
                chance = self.game.pending(state)
                assert isinstance(chance, Chance)
                state = state.after(self.game.resolve(state, draw(chance, self._random)))
            elif state.waiting:
                state = state_and_events_after(state, asked[0], GO_ON.id)[0]
            else:
                assert state.deal
                choices = choices_for(state.deal, state.options, asked[0], state.hands[asked[0]])
                self._state, self.seat, self._legal = state, asked[0], [_NUMBERS[choice.id] for choice in choices]
                return
        self._state, self.seat, self._legal = state, OVER, []


def _write_own_cards(cells: Any, hand: Hand, discard: Card | None) -> None:
    """All that is hidden from others comes through here. A `Deal` holds none of it."""
    for card in hand:
        cells[_NUMBERS[card]] = 1
    if discard:
        cells[_DISCARD + _NUMBERS[discard]] = 1


def _write_bidding(cells: Any, deal: Deal, me: Seat) -> None:
    cells[_UP_CARD + _NUMBERS[deal.up_card]] = cells[_UP_CARD_IS + _UP_CARD_PLACES.index(deal.up_card_is)] = 1
    cells[_PHASE + _PHASES.index(deal.phase)] = 1
    cells[_DEALER + (deal.dealer - me) % _SEATS] = cells[_PASSES + deal.passes] = 1
    if contract := deal.contract:
        cells[_TRUMP + SUITS.index(contract.trump)] = cells[_MAKER + (contract.maker - me) % _SEATS] = 1
        for seat in contract.sitting_out:
            cells[_OUT + (seat - me) % _SEATS] = 1


def _write_tricks(cells: Any, deal: Deal, me: Seat) -> None:
    at = _TRICKS
    for trick in (*deal.tricks, deal.trick) if deal.trick.plays else deal.tricks:
        for play in trick.plays:
            cells[at + (play.seat - me) % _SEATS * _CARDS + _NUMBERS[play.card]] = 1
        cells[at + _LEADER + (trick.plays[0].seat - me) % _SEATS] = 1
        if trick.winner is not None:
            cells[at + _WINNER + (trick.winner - me) % _SEATS] = 1
        at += _TRICK_SIZE
