"""What a game can be waiting for: people, chance, or nothing more."""

from backroom.core.errors import Refusal
from backroom.core.events import Participant
from backroom.core.records import Record

ADVISE = "advise:"  # begins the id of an extra that advises a choice, and the id of that choice follows


class Choice(Record, omit_defaults=True):
    """One thing that may be done. With `min` and `max` it needs an amount between them."""

    id: str
    label: str
    min: int | None = None
    max: int | None = None
    cost: str | None = None  # what he gives up by it as things stand, in words; a page asks before it sends one


class Answer(Record, omit_defaults=True):
    choice: str
    amount: int | None = None
    path: tuple[str, ...] | None = None  # the single steps of a play, in the order made


class Prompt(Record):
    """A question to one participant.

    `id` follows from the state alone. It is never reused at a table, and it holds until the prompt is answered or
    withdrawn, whatever others do meanwhile.
    """

    id: str
    participant: Participant
    kind: str
    choices: tuple[Choice, ...]
    guided: bool = False  # the choices are too many to stream, and `Game.guide` leads a page to them
    streamed: tuple[str, ...] = ()  # the ids of a guided prompt's choices that the guide does not lead to
    time_limit: float | None = None  # seconds that other people can be kept waiting, where the rules want it short
    time_to_watch: float = 0  # seconds that a page takes to show what led to it, which are added to any limit
    advisers: tuple[Participant, ...] = ()  # yet to advise, by their extras: bots advise a person, and wait for one
    opens_turn: bool = False  # his next prompt is part of the same turn, and on a clock they share one delay
    optional: bool = False  # an answer can only cut a wait short, so nobody is called to give one

    def check(self, answer: Answer) -> Choice:
        """The choice that `answer` makes, or a refusal."""
        choice = next((choice for choice in self.choices if choice.id == answer.choice), None)
        if choice is None:
            raise Refusal(f"{answer.choice[:60]!r} is not one of the choices.")
        if choice.min is None or choice.max is None:
            if answer.amount is not None:
                raise Refusal(f"{choice.id!r} takes no amount.")
        elif answer.amount is None or not choice.min <= answer.amount <= choice.max:
            raise Refusal(f"{choice.id!r} needs an amount from {choice.min} to {choice.max}.")
        return choice


class Ask(Record):
    """Prompts that are open together, at most one for each participant. With none, the game waits for sitters."""

    prompts: tuple[Prompt, ...]


class Timer(Record):
    """A wait of the game's own, beside any prompts. It runs from when its `id` first appears, which is never reused."""

    id: str
    seconds: int


class Throw(Record):
    """A request for dice, which everybody may see. The outcome is a number from 1 to `sides` for each."""

    dice: int
    sides: int = 6


class Shuffle(Record):
    """A request for the round's one deck. The outcome is the numbers from 0 to `cards` - 1 in a random order."""

    cards: int


class Result(Record):
    scores: tuple[int, ...]  # by participant


Chance = Throw | Shuffle
Outcome = tuple[int, ...]
Pending = Ask | Chance | Result
