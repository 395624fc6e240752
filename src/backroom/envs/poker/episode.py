"""A game of poker. The dealer is asked only about a line of betting that has not been played before."""

from collections.abc import Hashable, Mapping
from random import Random
from typing import Any, Self

from backroom.bots.bot import Bot
from backroom.core.errors import BadInput
from backroom.core.game import Game
from backroom.core.local_table import draw
from backroom.core.native.arrays import Floats, Ints
from backroom.core.prompts import Answer, Ask, Prompt, Result, Shuffle
from backroom.envs.arrays import Flags, Mask
from backroom.envs.batches import Batch
from backroom.envs.episode import ENDLESS, OVER, Episode
from backroom.envs.poker.observing import observation_size, strengths, write_cards
from backroom.envs.poker.spots import ACTIONS, Spot, order_of
from backroom.games.cards import STANDARD_DECK
from backroom.games.poker import betting
from backroom.games.poker.dealer import Dealer, share_out
from backroom.games.poker.options import PokerOptions
from backroom.games.poker.state import PokerState
from backroom.games.poker.variants import BOARD_CARDS

MOST_SPOTS = 20_000  # that are remembered

_BETWEEN_HANDS = {"go-on": "go-on", "rebuy": "watch"}  # no decisions of the game, so no agent is asked
_FOR_PEOPLE = ("schedule", "rebuys", "late_entry", "straddle", "run_twice", "dealers_choice")
_SEEDS = 1 << 64
_SHUFFLE = Shuffle(len(STANDARD_DECK))
_DEAL = None  # in place of an answer


class PokerEpisode(Episode):
    actions = ACTIONS

    def __init__(self, game: Game[Any, Any], options: PokerOptions, players: int) -> None:
        super().__init__(game, options, players)
        if not game.has_end(options):
            raise BadInput(ENDLESS)
        if given := [name for name in _FOR_PEOPLE if getattr(options, name)]:
            raise BadInput(f"An environment has no clock, and no action but a bet, so it cannot have {given[0]!r}.")
        self.size = observation_size(players)
        self._start: PokerState = game.start(options, game.usual_sitters(options, players))
        self._random = Random(0)
        self._known: dict[Hashable, Spot] = {}  # by the way there; copies share it
        self._most_known = MOST_SPOTS if options.rounds == 1 else 0  # a later hand's stacks seldom recur

    @staticmethod
    def with_defaults(given: Mapping[str, object]) -> Mapping[str, object]:
        return given if given.get("format") == "sit-and-go" else {"rounds": 1, **given}

    def seed(self, seed: int) -> None:
        self._random.seed(seed)

    def begin(self) -> None:
        self._state, self._deck = self._start, draw(_SHUFFLE, self._random)
        self._untold: tuple[Answer | None, ...] = (_DEAL,)  # what `_state` has yet to follow
        self._go_by(_DEAL)

    def allows(self, action: int) -> bool:
        return action in self._spot.answers

    def act(self, action: int) -> bool:
        if not (answer := self._spot.answers.get(action)):
            return False
        self._untold += (answer,)
        self._go_by((self._spot, action))
        return True

    def observe(self, seat: int, numbers: Floats, mask: Mask) -> None:
        spot, deal = self._spot, self._spot.deal
        hands, stub = share_out(self._deck, deal)
        numbers[:] = spot.seen_by(seat, self.players)
        write_cards(numbers, deal.variant, hands.get(seat, ()), stub[: len(deal.board)])
        for action in spot.answers if seat == self.seat else ():
            mask[action] = 1

    def rewards(self) -> list[float]:
        """The gain in big blinds, or at a sit-and-go in entries."""
        unit = self.options.entry if self.options.tournament else self.options.big_blind
        return [score / unit for score in self._spot.scores]

    @property
    def state(self) -> PokerState:
        self._catch_up()
        return self._state

    def bot_action(self, bot: Bot, seed: str) -> int:
        """Its bet becomes the nearest that has an action."""
        prompt = self.prompt_in(self.state)
        wanted = bot(self.view(self.seat), prompt, Random(f"{seed} {prompt.id}"))
        alike = {action: answer for action, answer in self._spot.answers.items() if answer.choice == wanted.choice}
        return min(alike, key=lambda action: abs((alike[action].amount or 0) - (wanted.amount or 0)))

    def batch(self, count: int, seed: int | None) -> Batch:
        return PokerBatch(self, count, seed)

    def copy(self) -> Self:
        other = super().copy()
        other._random = Random.__new__(Random)  # since `copy.copy` would first seed it from the system
        other._random.setstate(self._random.getstate())
        return other

    def _go_by(self, way: Hashable) -> None:
        spot = self._known.get(way)
        if spot and spot.rivals:
            spot = self._known.get((way, self._order_at(spot)))
        if spot is None:
            pending = self._catch_up()
            assert self._state.deal
            spot = Spot(self._state.deal, pending)
            if len(self._known) < self._most_known:
                self._known[way] = spot
                if spot.rivals:
                    self._known[way, self._order_at(spot)] = spot
        self._spot, self.seat = spot, spot.seat

    def _order_at(self, showdown: Spot) -> Hashable:
        (hands, stub), variant = share_out(self._deck, showdown.deal), showdown.deal.variant
        return order_of([strengths(variant, hands[seat], stub[:BOARD_CARDS]) for seat in showdown.rivals])

    def _catch_up(self) -> Prompt | Result:
        """Brings the room's own state to the next decision, or to the end."""
        game, state = self.game, self._state
        for answer in self._untold:
            state = self._after(state, answer)
        while not isinstance(pending := game.pending(state), Result):
            if not isinstance(pending, Ask):
                self._deck = draw(pending, self._random)
                state = self._after(state, _DEAL)
            elif not pending.prompts:  # too few have chips to go on
                state = state.after(game.close(state))
            elif (prompt := pending.prompts[0]).kind in _BETWEEN_HANDS:
                state = state.after(game.decide(state, prompt.participant, Answer(_BETWEEN_HANDS[prompt.kind])))
            else:
                break
        self._state, self._untold = state, ()
        return pending if isinstance(pending, Result) else prompt

    def _after(self, state: PokerState, answer: Answer | None) -> PokerState:
        dealer, deal = Dealer(state, with_equities=False), state.running
        if answer and deal and (him := betting.to_act(deal)):
            dealer.after(betting.answered(deal, him, answer))
        else:
            dealer.deal_out(STANDARD_DECK.cards_at(self._deck))
        return dealer.state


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
