"""A game put into numbers, which an environment or a batch plays again and again."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self

from backroom.bots.bot import Bot
from backroom.core.game import Game
from backroom.core.native.arrays import Floats
from backroom.core.prompts import Ask, Prompt
from backroom.envs.arrays import Mask
from backroom.library.arguments import whole

if TYPE_CHECKING:
    from backroom.envs.batches import Batch

OVER = -1  # in place of the seat that is to act
ENDLESS = "An episode must end, so give a number of rounds."


class Episode(ABC):
    """Participant n has seat n. It must be seeded and begun before anything else is asked of it."""

    actions: ClassVar[tuple[str, ...]]  # their names, by number
    size: int  # of an observation

    def __init__(self, game: Game[Any, Any], options: Any, players: int) -> None:
        self.game, self.options, self.players = game, options, players
        self.seat = OVER

    @staticmethod
    @abstractmethod
    def with_defaults(given: Mapping[str, object]) -> Mapping[str, object]:
        """Adds the options that make a short episode."""

    @abstractmethod
    def seed(self, seed: int) -> None: ...

    @abstractmethod
    def begin(self) -> None:
        """Plays up to the first decision. The dice or cards go on from the last episode's."""

    @abstractmethod
    def act(self, action: int) -> bool:
        """Plays on to the next decision. It gives False, and changes nothing, if the action is not allowed."""

    @abstractmethod
    def observe(self, seat: int, numbers: Floats, mask: Mask) -> None:
        """Writes what that seat may see, each number from 0 to 1, and what it may do, into arrays of zeros."""

    @abstractmethod
    def rewards(self) -> list[float]:
        """By seat, at the end."""

    @property
    @abstractmethod
    def state(self) -> Any:
        """As the room's own game would have it."""

    @abstractmethod
    def bot_action(self, bot: Bot, seed: str) -> int:
        """`seed` is for the bot's own chance."""

    @abstractmethod
    def batch(self, count: int, seed: int | None) -> "Batch":
        """So many games on the same terms."""

    @property
    def is_in_mid_play(self) -> bool:
        """Whether the last action needs further ones to make a whole answer."""
        return False

    def view(self, seat: int) -> Any:
        return self.game.view(self.state, seat)

    def prompt_in(self, state: Any) -> Prompt:
        pending = self.game.pending(state)
        assert isinstance(pending, Ask)
        return next(prompt for prompt in pending.prompts if prompt.participant == self.seat)

    def copy(self) -> Self:
        """It goes on by itself, with the same dice or cards to come. A subclass copies whatever it changes in place."""
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__)
        return other


def checked_seed(seed: int | None) -> int:
    return secrets.randbits(63) if seed is None else whole(seed, "the seed")
