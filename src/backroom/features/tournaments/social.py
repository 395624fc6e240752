"""The rounds of a social, at which everybody plays for himself, with another partner in each round."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from backroom.features.tournaments.model import EntrantNumber, Pairing, Tournament, with_byes

AT_A_TABLE = 4
_USUAL_ROUNDS = 8


def rounds_for(entrants: int) -> int:
    """In a small field, enough for all to sit out equally often, or for each to partner every other."""
    if entrants > _USUAL_ROUNDS + 1:
        return _USUAL_ROUNDS
    return entrants if entrants % AT_A_TABLE else entrants - 1


def draw_round(tournament: Tournament) -> Tournament:
    """The rest of the night is planned too, and that plan is kept to for as long as nothing upsets it."""
    drawn, rotation = tournament.drawn, tournament.rotation
    so_far = tuple(
        _chairs(pairing for pairing in tournament.pairings if pairing.round == number + 1) for number in range(drawn)
    )
    if len(rotation) != tournament.rounds or rotation[:drawn] != so_far or {*rotation[drawn]} != {*tournament.staying}:
        rotation = so_far + _plan(tournament)
    chairs, seated = rotation[drawn], len(rotation[drawn]) // AT_A_TABLE * AT_A_TABLE
    tables = [
        _table(drawn + 1, board, chairs[first : first + AT_A_TABLE])
        for board, first in enumerate(range(0, seated, AT_A_TABLE), 1)
    ]
    pairings = (*tournament.pairings, *with_byes(tables, chairs[seated:]))
    return replace(tournament, pairings=pairings, rotation=rotation)


def refill(tournament: Tournament) -> list[Pairing]:
    """Gives the chairs of those who have left to those who have none, and breaks up a table that cannot be filled."""
    rounds = groupby(tournament.pairings, lambda pairing: pairing.round)
    return [pairing for _, pairings in rounds for pairing in _refill_round(tournament, list(pairings))]


def _plan(tournament: Tournament) -> tuple[tuple[EntrantNumber, ...], ...]:
    from backroom.features.tournaments import rotation  # and with it Numba, which a command's start can do without

    staying, played = tournament.staying, _rounds_played(tournament)
    index = {entrant: place for place, entrant in enumerate(staying)}
    tables = [list(map(index.get, _chairs([pairing]))) for pairing in tournament.pairings if pairing.is_match]
    rounds = rotation.plan_rounds([played[each] for each in staying], tables, tournament.rounds - tournament.drawn)
    return tuple(tuple(staying[place] for place in chairs) for chairs in rounds)


def _refill_round(tournament: Tournament, pairings: list[Pairing]) -> list[Pairing]:
    gone = {entrant.number for entrant in tournament.entrants if entrant.is_out_of(pairings[0].round)}
    short = [pairing for pairing in pairings if not pairing.decision and gone.intersection(pairing.entrants)]
    if pairings[0].round == tournament.drawn and not all(pairing.decision for pairing in pairings):
        # Whoever has gone is no longer sitting out, which would earn him points.
        pairings = [pairing for pairing in pairings if pairing.is_match or pairing.entrants[0] not in gone]
    if not short:
        return pairings
    tables = {pairing.board: pairing for pairing in pairings if pairing.is_match}
    sitting_out = [pairing.entrants[0] for pairing in pairings if not pairing.is_match]
    seated, played = set(_chairs(tables.values())), _rounds_played(tournament)
    spare = sorted((entrant for entrant in tournament.staying if entrant not in seated), key=lambda each: played[each])
    # The emptiest goes first, so that if it must be broken up, its players can fill the others.
    for table in sorted(short, key=lambda table: (-len(gone.intersection(table.entrants)), -table.board)):
        present = [entrant for entrant in table.entrants if entrant not in gone]
        if len(spare) >= (wanted := AT_A_TABLE - len(present)):
            tables[table.board] = _with_new_partners(tournament, table, [*present, *spare[:wanted]])
            del spare[:wanted]
        else:
            del tables[table.board]
            spare += present
            sitting_out += present
    return with_byes(list(tables.values()), sitting_out)


def _with_new_partners(tournament: Tournament, table: Pairing, four: Sequence[EntrantNumber]) -> Pairing:
    """Of the three ways to seat them, one in which the fewest have been partners."""
    others = (pairing for pairing in tournament.pairings if pairing.round != table.round)
    partnered = Counter(frozenset(team) for pairing in others for team in pairing.teams)
    first, *rest = four
    ways = (_table(table.round, table.board, [first, *rest[turn:], *rest[:turn]]) for turn in range(len(rest)))
    return min(ways, key=lambda way: sum(partnered[frozenset(team)] for team in way.teams))


def _table(round_number: int, board: int, chairs: Sequence[EntrantNumber]) -> Pairing:
    one, partner, other, others_partner = chairs
    return Pairing("main", round_number, board, (one, other), partners=(partner, others_partner))


def _chairs(pairings: Iterable[Pairing]) -> tuple[EntrantNumber, ...]:
    """With partners side by side."""
    return tuple(entrant for pairing in pairings for team in pairing.teams for entrant in team)


def _rounds_played(tournament: Tournament) -> Counter[EntrantNumber]:
    return Counter(entrant for pairing in tournament.pairings if pairing.is_match for entrant in pairing.entrants)
