"""Whole tournaments by the pure rules alone. At full length the tests of the draws try every size of field."""

import os
from collections import Counter, defaultdict

from backroom.features.tournaments import entries, progress, rulings
from backroom.features.tournaments.model import Decision, Tournament
from backroom.features.tournaments.plan import TournamentPlan
from backroom.features.tournaments.rulings import MatchRuling

FULL = os.environ.get("BACKROOM_FULL_TESTS")
SEEDS = range(60 if FULL else 4)


def sizes(least, most):
    return [size for size in range(least, most + 1) if FULL or size <= 12 or size in (16, 17, 33, most)]


def seeds_for(size):
    return SEEDS if size <= 12 else SEEDS[:1]


def begin(size, form, **plan):
    """Entrant 1 is the first seed."""
    tournament = Tournament("id", TournamentPlan("Title", "game", form, **plan), "director", True, most_in_a_deal=4)
    for number in range(size):
        tournament = entries.enter(tournament, [f"player {number}"])
    return progress.start(tournament, defaultdict(float))


def won_by(tournament, pairing, winner, score=0):
    if not pairing.partners:
        return Decision("played", winner, score)
    scores = (5, score) if winner in pairing.teams[0] else (score, 5)
    return rulings.read_ruling(tournament, pairing, MatchRuling(scores=scores))


def win(tournament, pairing, winner, score=0):
    return progress.advance(rulings.decide(tournament, pairing, won_by(tournament, pairing, winner, score)))


def play_round(tournament, choose):
    """All the matches that are called. Nobody may be called to two."""
    called = progress.called(tournament)
    assert max(Counter(entrant for pairing in called for entrant in pairing.entrants).values()) == 1
    for pairing in called:
        tournament = rulings.decide(tournament, pairing, won_by(tournament, pairing, choose(pairing.entrants)))
    return progress.advance(tournament)


def play_out(tournament, choose):
    while tournament.stage == "playing":
        tournament = play_round(tournament, choose)
    return tournament


def matches(tournament, bracket="main"):
    return [each for each in tournament.pairings if each.bracket == bracket and each.is_match]
