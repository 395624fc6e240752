"""A tournament at one moment. It is a stored format, so a new field needs a default."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from backroom.core.records import Record
from backroom.features.tournaments.plan import TournamentPlan
from backroom.runtime.errors import NotFound
from backroom.runtime.model.events import PlayerId

Stage = Literal["signing-up", "playing", "finished", "cancelled"]
Bracket = Literal["main", "consolation", "last-chance", "losers", "final"]
How = Literal["played", "walkover", "withdrawal", "bye"]

EntrantNumber = int
"""From 1, in the order of signing up."""
NOBODY: EntrantNumber = 0


class Entrant(Record, omit_defaults=True):
    """A player, or a pair of partners."""

    number: EntrantNumber
    players: tuple[PlayerId, ...]
    withdrawn: bool = False
    last_round: int = 0  # one that he plays out, although he has withdrawn

    def is_out_of(self, round_number: int) -> bool:
        return self.withdrawn and round_number > self.last_round


class Decision(Record, omit_defaults=True):
    how: How
    winner: EntrantNumber  # NOBODY if neither came, or a social's table was level
    loser_score: int | None = None
    result_id: int | None = None  # in the club's results
    corrected: bool = False
    closed_table: str | None = None  # where it was to be played out, until this was decided
    scores: tuple[int, int] | None = None  # by side, at a social

    @property
    def automatic(self) -> bool:
        """It follows from the draw, so nothing is lost if the draw changes."""
        return self.how in ("bye", "withdrawal")

    @property
    def outcome(self) -> tuple[object, ...]:
        return self.how, self.winner, self.loser_score, *(self.scores or ())

    def agrees_with(self, other: "Decision") -> bool:
        return self.outcome == other.outcome


class Pairing(Record, omit_defaults=True):
    bracket: Bracket
    round: int  # from 1
    board: int  # from 1, within the round
    sides: tuple[EntrantNumber | None, EntrantNumber | None]  # none until an earlier match says who
    decision: Decision | None = None
    table: str | None = None
    due: int | None = None  # when, on the room's clock, whoever has not sat down loses
    halted: bool = False  # its table closed with no result, and it waits for the director
    cleared: Decision | None = None  # the result that the director took back, until it has another
    partners: tuple[EntrantNumber, EntrantNumber] | None = None  # by side, at a social

    @property
    def id(self) -> str:
        return f"{self.bracket}-{self.round}-{self.board}"

    @property
    def entrants(self) -> list[EntrantNumber]:
        return [side for side in self.sides + (self.partners or ()) if side]

    @property
    def teams(self) -> list[tuple[EntrantNumber, ...]]:
        """The entrants on each side that has any."""
        partners = self.partners
        return [(side, partners[at]) if partners else (side,) for at, side in enumerate(self.sides) if side]

    @property
    def is_match(self) -> bool:
        """It is no bye, and both sides are known."""
        return all(self.sides)

    @property
    def is_settled(self) -> bool:
        """It has a result that a change to the draw would lose."""
        return self.decision is not None and not self.decision.automatic

    @property
    def line_up(self) -> tuple[object, ...]:
        return self.bracket, self.round, self.board, self.sides, self.partners

    @property
    def winner(self) -> EntrantNumber | None:
        return self.decision.winner if self.decision else None

    @property
    def loser(self) -> EntrantNumber | None:
        """Nobody, where nobody was beaten."""
        if self.decision is None:
            return None
        return next((side for side in self.entrants if self.winner not in (side, NOBODY)), NOBODY)

    @property
    def open_table(self) -> str | None:
        return None if self.decision or self.halted else self.table

    @property
    def stamp(self) -> str:
        """It changes with the sides and with the result."""
        outcome = self.decision.outcome if self.decision else ()
        return ".".join(map(str, (*self.sides, *(self.partners or ()), *outcome)))

    def afresh(self) -> "Pairing":
        return Pairing(self.bracket, self.round, self.board, self.sides, partners=self.partners)


def with_byes(matches: Sequence[Pairing], others: Iterable[EntrantNumber]) -> list[Pairing]:
    """A whole round, with a bye for each of the others who has no match. With no match there is no round."""
    if not matches:
        return []
    last, playing = matches[-1], {entrant for match in matches for entrant in match.entrants}
    idle = enumerate((entrant for entrant in others if entrant not in playing), last.board + 1)
    byes = (Pairing(last.bracket, last.round, board, (each, NOBODY), Decision("bye", each)) for board, each in idle)
    return [*matches, *byes]


class Swap(Record):
    """Two places in a round of a bracket, counted from 0, whose holders the director has exchanged."""

    bracket: Bracket
    round: int
    places: tuple[int, int]


class Tournament(Record):
    id: str
    plan: TournamentPlan
    director: PlayerId
    official: bool  # an operator opened it, so its director's word counts for profiles and ratings
    team_size: int = 1
    stage: Stage = "signing-up"
    entrants: tuple[Entrant, ...] = ()  # once it has started, the best seed first
    pairings: tuple[Pairing, ...] = ()
    rounds: int = 0  # of the main bracket, once it has started
    entries: int = 0  # the numbers that have been given out
    overdue: bool = False  # too few had signed up by its time
    version: int = 0
    started_at: int | None = None
    most_in_a_deal: int = 0  # that a side can score in its game
    swaps: tuple[Swap, ...] = ()
    rotation: tuple[tuple[EntrantNumber, ...], ...] = ()  # a social's chairs in each round, as they were last planned

    @property
    def field(self) -> list[Entrant]:
        """Leaves out whoever still lacks a partner."""
        return [entrant for entrant in self.entrants if len(entrant.players) == self.team_size]

    @property
    def staying(self) -> list[EntrantNumber]:
        return [entrant.number for entrant in self.field if not entrant.withdrawn]

    @property
    def drawn(self) -> int:
        """The rounds of a Swiss or a social that have been."""
        return self.pairings[-1].round if self.pairings else 0

    @property
    def open_tables(self) -> set[str]:
        return {table for pairing in self.pairings if (table := pairing.open_table)}

    def entrant(self, number: EntrantNumber) -> Entrant:
        found = next((entrant for entrant in self.entrants if entrant.number == number), None)
        if found is None:
            raise NotFound("The tournament has no such entrant.")
        return found

    def entrant_of(self, player: PlayerId | None) -> Entrant | None:
        return next((entrant for entrant in self.entrants if player in entrant.players), None)

    def pairing(self, pairing_id: str) -> Pairing:
        found = next((pairing for pairing in self.pairings if pairing.id == pairing_id), None)
        if found is None:
            raise NotFound("The tournament has no such match.")
        return found

    def players_at(self, pairing: Pairing) -> list[tuple[PlayerId, ...]]:
        """By side."""
        return [tuple(player for each in team for player in self.entrant(each).players) for team in pairing.teams]

    def length_of(self, bracket: Bracket, round_number: int) -> int:
        plan = self.plan
        if bracket == "last-chance" and plan.last_chance_length:
            return plan.last_chance_length
        if bracket not in ("main", "final"):
            return plan.consolation_length or plan.lengths[0]
        if plan.final_length and (bracket == "final" or (plan.format == "knockout" and round_number == self.rounds)):
            return plan.final_length
        return plan.lengths[min(self.rounds + 1 if bracket == "final" else round_number, len(plan.lengths)) - 1]

    def name_of(self, bracket: Bracket, round_number: int) -> str:
        if bracket == "final":
            return "Final" if round_number == 1 else "Second final"
        if self.plan.format == "double-elimination":
            whose, last = ("Winners'", self.rounds) if bracket == "main" else ("Losers'", 2 * self.rounds - 2)
            return f"{whose} final" if round_number == last else f"{whose} round {round_number}"
        flights = ("main", "consolation", "last-chance")  # each has a round fewer than the one before
        rounds_after = self.rounds - flights.index(bracket) - round_number
        names = ("Final", "Semi-finals", "Quarter-finals") if self.plan.format == "knockout" else ()
        name = names[rounds_after] if rounds_after < len(names) else f"Round {round_number}"
        return name if bracket == "main" else f"{bracket} {name}".capitalize()

    def place_of(self, pairing: Pairing) -> str:
        return f"{self.name_of(pairing.bracket, pairing.round)}, match {pairing.board}"

    def with_pairing(self, new: Pairing) -> "Tournament":
        new_id = new.id
        return replace(self, pairings=tuple(new if old.id == new_id else old for old in self.pairings))

    def with_entrant(self, new: Entrant) -> "Tournament":
        return replace(self, entrants=tuple(new if old.number == new.number else old for old in self.entrants))
