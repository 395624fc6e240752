"""The one protocol that every game follows."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

import msgspec

from backroom.core.errors import BadInput, Refusal
from backroom.core.events import Event, Participant, Sitter
from backroom.core.prompts import Answer, Outcome, Pending, Prompt, Timer
from backroom.core.records import Options, Record
from backroom.core.stakes import BuyIn, RakeSchedule

OptionsT = TypeVar("OptionsT", bound=Options)
StateT = TypeVar("StateT", bound=Record)


class Game(ABC, Generic[OptionsT, StateT]):
    """Pure functions over an immutable state.

    `decide`, `resolve` and their kin judge, and say what happens as events. `evolve` applies an event and judges
    nothing. So a log replays without rules or dice, and mending a rule changes no settled game.
    """

    key: str
    name: str
    family: str  # the games of a family share their bots, their terminal screen and the check of their chance
    page: str  # the view that draws it in the browser; games may share one
    seats: tuple[int, int]  # least and most
    seats_change: bool = False  # whether `join` is accepted once play has begun
    two_sides: bool = False  # the even seats play the odd, and partners have one score; otherwise each plays alone
    length_option: str | None = None  # the option that gives the points that win a match
    deals_option: str | None = None  # the option that ends a table after so many deals instead, as a social needs
    most_in_a_deal: int = 0  # the points that a side can score in one, where there is such an option
    options_type: type[OptionsT]
    state_type: type[StateT]
    event_types: tuple[type[Event], ...]
    quitting_events: tuple[type[Any], ...] = ()  # each has a `participant`, whose side is last if the table is rated
    throwing_events: tuple[type[Event], ...] = ()  # those that `own_throws` needs

    def read_options(self, given: Mapping[str, object]) -> OptionsT:
        """Checks a table's options and fills in the defaults."""
        try:
            return msgspec.convert(given, self.options_type)
        except msgspec.ValidationError as error:
            names = self.options_type.__struct_fields__
            own = ", ".join(name for name in names if name != "rake")  # which only the room sets
            hint = f"; its own are {own}" if given.keys() - names else ""
            raise BadInput(f"The options do not suit {self.name}: {error}{hint}.") from None

    def check_seats(self, options: OptionsT, count: int) -> None:
        """Refuses a number of players that cannot play."""
        least, most = self.seats
        if not least <= count <= most:
            raise BadInput(f"{self.name} seats {least if least == most else f'{least} to {most}'}, not {count}.")

    @abstractmethod
    def start(self, options: OptionsT, sitters: Sequence[Sitter]) -> StateT: ...

    @abstractmethod
    def pending(self, state: StateT) -> Pending: ...

    @abstractmethod
    def decide(self, state: StateT, participant: Participant, answer: Answer) -> Sequence[Event]:
        """What follows from an answer to the participant's prompt or to his extras. Raises `Refusal`."""

    @abstractmethod
    def resolve(self, state: StateT, outcome: Outcome) -> Sequence[Event]:
        """What follows from the chance that is pending."""

    @abstractmethod
    def evolve(self, state: StateT, event: Event) -> StateT: ...

    @abstractmethod
    def view(self, state: StateT, viewer: Participant | None) -> Record:
        """Built up from what the viewer may see. `None` is a spectator."""

    @abstractmethod
    def on_timeout(self, state: StateT, participant: Participant) -> Sequence[Event]:
        """What happens when the participant's prompt runs out of time. It always removes that prompt."""

    @abstractmethod
    def close(self, state: StateT) -> Sequence[Event]:
        """Ends the table as it stands, so that a `Result` is pending. An unfinished game counts for nobody."""

    @abstractmethod
    def rounds_played(self, state: StateT) -> int:
        """The games or hands that are finished. Each has a secret of its own, which is shown when this rises."""

    def call_off(self, state: StateT) -> Sequence[Event]:
        """Voids a hand whose hidden cards may have become known: its bets go back, and `rounds_played` rises.

        There are no events where no card is hidden, as between hands or in a game of dice.
        """
        return ()

    def timer(self, state: StateT) -> Timer | None:
        """For a game in which something happens by the clock. Whoever runs the table keeps the time."""
        return None

    def on_timer(self, state: StateT) -> Sequence[Event]:
        """What happens when the timer runs out. It always removes that timer."""
        return ()

    def redact(self, event: Event, viewer: Participant | None) -> Event | None:
        """The event as the viewer may see it, if at all."""
        return event

    def extras(self, state: StateT, participant: Participant) -> Prompt | None:
        """What he may do unasked. Its id lasts one game or hand, and its choices' ids are never a prompt's."""
        return None

    def guide(self, state: StateT, participant: Participant) -> Record | None:
        """For a `guided` prompt or extras, what a page needs to lead the participant to a choice."""
        return None

    def choice_meant(self, state: StateT, prompt: Prompt, text: str) -> str:
        """The id of the choice that is written in some other way, where the game has a notation. Raises `Refusal`."""
        return text

    def packed_guide(self, state: StateT, participant: Participant) -> Record | None:
        """What the room's own page is sent with such a prompt. Its shape is no part of the API, so it can be small."""
        return self.guide(state, participant)

    def deck_size(self, options: OptionsT) -> int:
        """The cards that a round's `Shuffle` will ask for. The deck is sealed before that, ahead of the nonces."""
        return 0

    def shown_cards(self, state: StateT) -> Collection[int] | None:
        """The cards that may be opened of the round that has just ended, or `None` for all of them."""
        return None

    def own_cards(self, state: StateT) -> Mapping[int, Participant]:
        """Beside `shown_cards`, those that are opened only to whoever held them."""
        return {}

    def takes_newcomers(self, state: StateT) -> bool:
        return self.seats_change

    def has_end(self, options: OptionsT) -> bool:
        """Whether a table that could go on for ever is to stop at a set point, and so is not left to pause."""
        return bool(getattr(options, "rounds", 0))

    def match_length(self, options: OptionsT) -> int:
        """The points that win, or 0 if the table is not a match."""
        return int(getattr(options, self.length_option)) if self.length_option else 0

    def match_options(self, points: int) -> Mapping[str, object]:
        """The options that a tournament sets to make a table a match to so many points."""
        return {self.length_option: points} if self.length_option else {}

    @property
    def team_size(self) -> int | None:
        """The players on each side of a tournament's match, or `None` if the game has no tournaments."""
        return self.seats[0] // 2 if self.two_sides and self.length_option else None

    def is_session(self, options: OptionsT) -> bool:
        """Whether it is no race to a finish, so that its gains and losses count however it ends."""
        return not self.match_length(options)

    def place_of(self, state: StateT, participant: Participant) -> int | None:
        """From 1, where the scores alone would not rank the players."""
        return None

    def scores_are_chips(self, options: OptionsT) -> bool:
        return self.buy_in(options) is not None

    def check_rateable(self, options: OptionsT) -> None:
        """Refuses a table that has no opponent, or no end that was agreed before it began."""
        if self.seats[1] < 2:
            raise BadInput(f"{self.name} has no opponent, so it cannot be rated.")
        if self.is_session(options) and not self.has_end(options):
            raise BadInput(f"A rated {self.name.lower()} needs a set number of games.")

    def own_throws(self, events: Iterable[Event]) -> Iterable[tuple[Participant, Outcome]]:
        """Each throw of two dice that was one participant's alone, for the statistics on his profile."""
        return ()

    def is_set_up(self, options: OptionsT) -> bool:
        """Whether play starts from a position of the opener's choosing, which rules out stakes and ratings."""
        return False

    def in_play(self, state: StateT, participant: Participant) -> bool:
        """False while he keeps his seat but has no part in the game. With no person in play, a table pauses."""
        return True

    def buy_in(self, options: OptionsT) -> BuyIn | None:
        """For a game that is played with chips. Each `Sitter` then has some, at a free table too."""
        return None

    def usual_sitters(self, options: OptionsT, count: int) -> list[Sitter]:
        buy_in = self.buy_in(options)
        return [Sitter(seat, seat, buy_in.usual if buy_in else 0) for seat in range(count)]

    def with_rake(self, options: OptionsT, schedule: RakeSchedule) -> OptionsT:
        """A raked game has an option `rake`, which the room sets here as a table opens, and no player may."""
        return options

    def join(self, state: StateT, sitter: Sitter) -> Sequence[Event]:
        raise Refusal(f"Nobody can join {self.name} once it has begun.")


Games = Mapping[str, Game[Any, Any]]  # by key
