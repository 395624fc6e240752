"""Tournaments as release 0.1.0 stored them part-way through: a knockout, a league, and a Swiss whose rounds it cut."""

from pathlib import Path

import msgspec
import pytest

from backroom.features.tournaments import progress, redrawing, standings
from backroom.features.tournaments.model import Tournament
from backroom.features.tournaments.placings import placings
from tests.features.tournaments.draws import play_out

_LINES = (Path(__file__).parent / "stored_by_0.1.0.jsonl").read_bytes()
STORED = {each.plan.format: each for each in msgspec.json.Decoder(Tournament).decode_lines(_LINES)}


@pytest.mark.parametrize("form", ["knockout", "league", "swiss"])
def test_it_opens_as_it_was_and_plays_on(form):
    stored = STORED[form]
    assert progress.advance(stored) == stored
    finished = play_out(stored, min)
    assert all(pairing in finished.pairings for pairing in stored.pairings if pairing.decision)
    assert (standings.winners(finished), placings(finished)[0].place) == ([1], 1)


def test_the_rounds_that_were_cut_can_be_had_back():
    stored = STORED["swiss"]
    assert (stored.plan.rounds, stored.rounds) == (5, 3)
    assert play_out(redrawing.change_rounds(stored, 5), min).drawn == 5
