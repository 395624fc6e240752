"""The knockout draw, and the flights after it for everybody who loses his first match."""

from collections.abc import Callable, Sequence

from backroom.features.tournaments.model import NOBODY, Bracket, EntrantNumber, Pairing
from backroom.features.tournaments.plan import TournamentPlan

FEWEST_FOR_A_CONSOLATION = 4
FEWEST_FOR_A_LAST_CHANCE = 8

Places = Sequence[EntrantNumber | None]
Round = list[Pairing]
PairOff = Callable[[Bracket, int, Places], Round]
"""Makes a round of a bracket from neighbouring places, and gives each match with whatever has become of it."""


def rounds_for(entrants: int) -> int:
    return (entrants - 1).bit_length()


def draw(seeds: Sequence[EntrantNumber], pair_off: PairOff, plan: TournamentPlan) -> list[Round]:
    rounds = main_bracket(seeds, pair_off)
    if plan.consolation and len(seeds) >= FEWEST_FOR_A_CONSOLATION:
        # A second bye in the main bracket means that two stayed away, and the consolation does not wait on that.
        consolation = _bracket("consolation", [_first_to_fall(each, rounds[1:2]) for each in rounds[0]], pair_off)
        rounds += consolation
        if plan.last_chance and len(seeds) >= FEWEST_FOR_A_LAST_CHANCE:
            fallen = [_first_to_fall(each, consolation[1:]) for each in consolation[0]]
            rounds += _bracket("last-chance", fallen, pair_off)
    return rounds


def main_bracket(seeds: Sequence[EntrantNumber], pair_off: PairOff) -> list[Round]:
    """The best seeds get the byes, and meet as late as they can."""
    order = [0]
    for _ in range(rounds_for(len(seeds))):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return _bracket("main", [seeds[seed] if seed < len(seeds) else NOBODY for seed in order], pair_off)


def _bracket(bracket: Bracket, places: Places, pair_off: PairOff) -> list[Round]:
    rounds: list[Round] = []
    while len(places) > 1:
        rounds.append(pair_off(bracket, len(rounds) + 1, places))
        places = [pairing.winner for pairing in rounds[-1]]
    return rounds


def _first_to_fall(first: Pairing, later: Sequence[Round]) -> EntrantNumber | None:
    """Each first-round match has one place in the next flight. A bye's is its holder's, if he loses his first match."""
    if first.decision is None or first.is_match:
        return first.loser
    holder = first.winner
    for pairings in later:
        match = next((pairing for pairing in pairings if holder in pairing.entrants), None)
        if match and (match.decision is None or match.is_match):
            return match.loser if match.loser in (None, holder) else NOBODY
    return NOBODY
