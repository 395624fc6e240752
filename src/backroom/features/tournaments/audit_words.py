"""What the audit log says of a director's deed. A player is written as his address, which the log shows as his name."""

from collections.abc import Callable, Iterable

from backroom.features.tournaments.model import NOBODY, EntrantNumber, Tournament
from backroom.features.tournaments.redrawing import PairingChange
from backroom.features.tournaments.rulings import MatchRuling
from backroom.runtime.model.events import PlayerId

Words = str | Callable[[Tournament, Tournament], str]
"""Given the tournament before and after the deed."""


def named_a_director(_before: Tournament, after: Tournament) -> str:
    return f"made /players/{after.director} its director"


def replanned(before: Tournament, after: Tournament) -> str:
    if before.stage == "signing-up":
        return "replanned"
    rounds = f"changed the rounds from {before.rounds} to {after.rounds}"
    if before.plan.title == after.plan.title:
        return rounds
    return "renamed it" if before.rounds == after.rounds else f"renamed it, and {rounds}"


def entered(_before: Tournament, after: Tournament) -> str:
    return f"entered {_entrant(after, after.entries)}"


def about_entrant(deed: str, number: EntrantNumber) -> Words:
    return lambda before, _after: f"{deed} {_entrant(before, number)}"


def about_match(deed: str, match_id: str) -> Words:
    return lambda before, _after: f"{deed} {_match(before, match_id)}"


def added_time(match_id: str, seconds: int) -> Words:
    size, unit = next(each for each in ((3600, "h"), (60, "min"), (1, "s")) if seconds % each[0] == 0)
    return about_match(f"added {seconds // size} {unit} to", match_id)


def ruled(match_id: str, ruling: MatchRuling) -> Words:
    def words(before: Tournament, after: Tournament) -> str:
        old, new = before.pairing(match_id).decision, after.pairing(match_id).decision
        return f"corrected a result: {deed(before)}" if new and new.corrected and new != old else deed(before)

    def deed(before: Tournament) -> str:
        if ruling.scores:
            return f"scored {_match(before, match_id)} as {ruling.scores[0]}–{ruling.scores[1]}"
        winner = _entrant(before, ruling.winner) if ruling.winner else "nobody"
        how = " by walkover" if ruling.walkover else ""
        if ruling.loser_score is not None:
            pairing = before.pairing(match_id)
            how = f", {before.length_of(pairing.bracket, pairing.round)}–{ruling.loser_score}"
        return f"gave {_match(before, match_id)} to {winner}{how}"

    return words


def changed_pairing(match_id: str, change: PairingChange) -> Words:
    def words(before: Tournament, _after: Tournament) -> str:
        instead = f" in place of {_entrant(before, change.replaces)}" if change.replaces else ""
        return f"put {_entrant(before, change.entrant)} into {_match(before, match_id)}{instead}"

    return words


def _entrant(tournament: Tournament, number: EntrantNumber) -> str:
    return _players(tournament.entrant(number).players)


def _players(players: Iterable[PlayerId]) -> str:
    return " & ".join(f"/players/{player}" for player in players)


def _match(tournament: Tournament, match_id: str) -> str:
    pairing = tournament.pairing(match_id)
    sides = " v ".join(map(_players, tournament.players_at(pairing)))
    sides += "'s bye" if NOBODY in pairing.sides else ""
    return f"{sides} ({tournament.name_of(pairing.bracket, pairing.round)})"
