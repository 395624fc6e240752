"""Signing up, withdrawing and coming back. It is all pure."""

from collections.abc import Sequence

from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.features.tournaments.model import Entrant, EntrantNumber, Pairing, Tournament
from backroom.features.tournaments.plan import MOST_ENTRANTS, MOST_IN_A_LEAGUE
from backroom.runtime.errors import Stale
from backroom.runtime.model.events import PlayerId

NO_MORE_ENTRIES = "This tournament takes no more entries."


def takes_entries(tournament: Tournament) -> bool:
    """A Swiss or a social takes latecomers, with no points, until its last round is drawn."""
    if tournament.stage == "playing" and tournament.plan.is_drawn_by_round:
        return tournament.drawn < tournament.rounds
    return tournament.stage == "signing-up"


def has_ended_early(tournament: Tournament) -> bool:
    """Too few were left to draw another round. It goes on if its director makes up the number."""
    return tournament.stage == "finished" and tournament.plan.is_drawn_by_round and tournament.drawn < tournament.rounds


def enter(tournament: Tournament, players: Sequence[PlayerId], partner: EntrantNumber | None = None) -> Tournament:
    """`partner` is an entrant who came alone, and whom they join."""
    if not (takes_entries(tournament) or has_ended_early(tournament)):
        raise Stale(NO_MORE_ENTRIES)
    if len(set(players)) < len(players) or any(map(tournament.entrant_of, players)):
        raise BadInput("Nobody can be entered twice.")
    joined = None if partner is None else tournament.entrant(partner)
    team = (*(joined.players if joined else ()), *players)
    if len(team) > tournament.team_size:
        raise BadInput("A pair has only two players." if tournament.team_size > 1 else "Everybody enters alone here.")
    check_room(tournament, len(players))
    if joined:
        return tournament.with_entrant(replace(joined, players=team))
    number = tournament.entries + 1
    return replace(tournament, entrants=(*tournament.entrants, Entrant(number, team)), entries=number)


def check_room(tournament: Tournament, more_players: int) -> None:
    most = MOST_IN_A_LEAGUE if tournament.plan.format == "league" else MOST_ENTRANTS
    if sum(len(entrant.players) for entrant in tournament.entrants) + more_players > most * tournament.team_size:
        raise Stale(f"A tournament of this format has room for only {most} entrants.")


def with_team_size(tournament: Tournament, team_size: int) -> Tournament:
    """A pair that is too many for it becomes two entrants."""
    partners = [player for entrant in tournament.entrants for player in entrant.players[team_size:]]
    kept = [replace(entrant, players=entrant.players[:team_size]) for entrant in tournament.entrants]
    added = [Entrant(number, (player,)) for number, player in enumerate(partners, tournament.entries + 1)]
    return replace(tournament, team_size=team_size, entrants=(*kept, *added), entries=tournament.entries + len(added))


def withdraw(
    tournament: Tournament, number: EntrantNumber, player: PlayerId | None = None, *, after_round: bool = False
) -> Tournament:
    """Before he is in the draw he is struck off, and a `player` who goes alone leaves his partner entered.

    With `after_round`, he plays out the present round of a Swiss or a social.
    """
    entrant = tournament.entrant(number)
    if tournament.stage in ("finished", "cancelled"):
        raise Stale("This tournament is over.")
    if tournament.stage == "playing" and entrant in tournament.field:
        plays_on = after_round and tournament.plan.is_drawn_by_round and not entrant.is_out_of(tournament.drawn)
        return tournament.with_entrant(replace(entrant, withdrawn=True, last_round=tournament.drawn if plays_on else 0))
    if staying := tuple(each for each in entrant.players if player not in (each, None)):
        return tournament.with_entrant(replace(entrant, players=staying))
    return replace(tournament, entrants=tuple(each for each in tournament.entrants if each != entrant))


def reinstate(tournament: Tournament, number: EntrantNumber) -> Tournament:
    """He gets back the matches that he lost by withdrawing, but in a Swiss or a social he joins the next round."""

    def given_up(pairing: Pairing) -> bool:
        lost = pairing.decision and pairing.decision.automatic and pairing.winner != number
        return bool(lost) and number in pairing.sides and not tournament.plan.is_drawn_by_round

    pairings = tuple(pairing.afresh() if given_up(pairing) else pairing for pairing in tournament.pairings)
    return replace(tournament.with_entrant(Entrant(number, tournament.entrant(number).players)), pairings=pairings)
