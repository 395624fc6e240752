"""Plays a game in memory: for duels, the terminal and tests. A club's tables add storage, clocks and proofs."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from backroom.core.events import Event, Participant
from backroom.core.game import Game
from backroom.core.prompts import Answer, Ask, Chance, Outcome, Result, Throw
from backroom.core.records import Options


def draw(chance: Chance, random: Random) -> Outcome:
    if isinstance(chance, Throw):
        return tuple(random.randint(1, chance.sides) for _ in range(chance.dice))
    return tuple(random.sample(range(chance.cards), chance.cards))


class LocalTable:
    """A game whose chance comes from a seeded generator. Participant n has seat n.

    The game's timer runs only if there is a `clock`, which gives seconds.
    """

    def __init__(
        self,
        game: Game[Any, Any],
        options: Options,
        players: int,
        random: Random,
        clock: Callable[[], float] | None = None,
    ) -> None:
        game.check_seats(options, players)
        self.game, self.random = game, random
        self.state = game.start(options, game.usual_sitters(options, players))
        self.events: list[Event] = []
        self._clock, self._timer_id, self._timer_began = clock, "", 0.0

    def apply(self, events: Iterable[Event]) -> None:
        for event in events:
            self.state = self.game.evolve(self.state, event)
            self.events.append(event)

    def advance(self) -> Ask | Result:
        """Throws and deals until somebody must act or the game is over."""
        if self._clock:
            self._keep_time(self._clock())
        while not isinstance(pending := self.game.pending(self.state), Ask | Result):
            self.apply(self.game.resolve(self.state, draw(pending, self.random)))
        return pending

    def act(self, participant: Participant, answer: Answer) -> None:
        self.apply(self.game.decide(self.state, participant, answer))

    def _keep_time(self, now: float) -> None:
        began = now
        while timer := self.game.timer(self.state):
            if timer.id != self._timer_id:
                self._timer_id, self._timer_began = timer.id, began
            began = self._timer_began + timer.seconds
            if began > now:
                return
            self.apply(self.game.on_timer(self.state))
