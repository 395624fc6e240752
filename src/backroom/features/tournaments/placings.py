"""How each player did in a tournament that is over, whatever its format."""

from collections import Counter

from backroom.core.records import Record
from backroom.features.tournaments import standings
from backroom.features.tournaments.model import NOBODY, Bracket, EntrantNumber, Tournament
from backroom.runtime.model.events import PlayerId

_FLIGHTS: tuple[Bracket, ...] = ("consolation", "last-chance")
_ON_THE_WAY_TO_WINNING: tuple[Bracket, ...] = ("main", "losers", "final")


class Placing(Record):
    player: PlayerId
    place: int  # those who went out in the same round share one, and partners have their pair's
    wins: int  # a bye is none
    flight_won: Bracket | None


def placings(tournament: Tournament) -> list[Placing]:
    """Leaves out whoever was entered and never came, and everybody if no match was won or played."""
    matches = [pairing for pairing in tournament.pairings if pairing.decision and pairing.is_match]
    if not any(match.winner or (match.decision and match.decision.how == "played") for match in matches):
        return []
    wins = Counter(entrant for match in matches for team in match.teams if match.winner in team for entrant in team)
    flights = {standings.bracket_winner(tournament, flight): flight for flight in _FLIGHTS}
    places, came = places_of(tournament), _those_who_came(tournament)
    return [
        Placing(player, places[entrant.number], wins[entrant.number], flights.get(entrant.number))
        for entrant in tournament.field
        if entrant.number in came
        for player in entrant.players
    ]


def places_of(tournament: Tournament) -> dict[EntrantNumber, int]:
    if not tournament.plan.has_brackets:
        return {row.entrant: row.place for row in standings.standings(tournament)}
    reached = {
        entrant: (_ON_THE_WAY_TO_WINNING.index(pairing.bracket), pairing.round)
        for pairing in tournament.pairings
        if pairing.bracket in _ON_THE_WAY_TO_WINNING
        for entrant in pairing.entrants
    }
    (winner,) = standings.winners(tournament) or [NOBODY]
    return standings.places_by(reached | {winner: (len(_ON_THE_WAY_TO_WINNING), 0)})


def _those_who_came(tournament: Tournament) -> set[EntrantNumber]:
    """Each played, or was there to claim a walkover, or stayed to the end and was given nobody to play."""
    seen, missed = set[EntrantNumber](), set[EntrantNumber]()
    for pairing in tournament.pairings:
        if pairing.decision and pairing.is_settled:
            for entrant in pairing.entrants:
                (seen if pairing.decision.how == "played" or entrant == pairing.winner else missed).add(entrant)
    return seen | (set(tournament.staying) - missed)
