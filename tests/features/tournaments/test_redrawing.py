"""Changing a draw by hand, and all else that can befall one."""

from collections import Counter
from itertools import combinations
from random import Random
from typing import get_args

import pytest

from backroom.core.errors import BadInput
from backroom.features.tournaments import entries, progress, redrawing, rulings, standings
from backroom.features.tournaments.model import NOBODY, Decision
from backroom.features.tournaments.placings import placings
from backroom.features.tournaments.plan import Format
from backroom.features.tournaments.redrawing import PairingChange
from backroom.runtime.errors import Stale
from tests.features.tournaments.draws import SEEDS, begin, matches, play_out, play_round, sizes, win, won_by

FORMATS = get_args(Format)


def carried_out(changed):
    advanced = progress.advance(changed)
    rulings.check_nothing_lost(changed, advanced)
    return advanced


def change(tournament, match, entrant, replaces):
    return carried_out(
        redrawing.change_pairing(tournament, tournament.pairing(match), PairingChange(entrant, replaces))
    )


def sides(tournament, round_number=1):
    return [each.sides for each in tournament.pairings if (each.bracket, each.round) == ("main", round_number)]


@pytest.mark.parametrize("form", ["knockout", "double-elimination"])
def test_a_bye_moves_in_a_bracket_and_a_swap_outlasts_a_correction(form):
    tournament = change(begin(7, form), "main-1-1", 5, 1)
    assert sides(tournament) == [(5, NOBODY), (4, 1), (2, 7), (3, 6)]
    tournament = change(play_round(tournament, min), "main-2-1", 3, 1)
    assert sides(tournament, 2) == [(5, 3), (2, 1)]
    assert sides(win(tournament, tournament.pairing("main-1-4"), 6), 2) == [(5, 6), (2, 1)]
    with pytest.raises(Stale, match="has a result"):
        change(tournament, "main-1-1", 2, 5)


def test_the_holder_of_a_moved_bye_is_consoled_wherever_he_loses():
    tournament = change(play_round(begin(7, "knockout"), min), "main-2-1", 2, 1)
    assert 1 in {side for each in matches(play_out(tournament, max), "consolation") for side in each.sides}


def test_a_swiss_bye_moves_and_its_holder_can_play_a_latecomer():
    tournament = change(begin(5, "swiss"), "main-1-3", 1, 5)
    assert sides(tournament) == [(5, 3), (2, 4), (1, NOBODY)]
    assert [row.entrant for row in standings.standings(tournament) if row.points] == [1]
    tournament = entries.enter(tournament, ["late"])
    assert sides(change(tournament, "main-1-3", 6, NOBODY)) == [(5, 3), (2, 4), (1, 6)]
    two_byes = change(tournament, "main-1-1", 6, 3)
    assert sides(two_byes) == [(5, 6), (2, 4), (1, NOBODY), (3, NOBODY)]
    assert sides(change(two_byes, "main-1-3", 3, NOBODY)) == [(5, 6), (2, 4), (1, 3)]


@pytest.mark.parametrize("size", sizes(3, 20))
def test_in_a_league_that_is_changed_by_hand_all_still_meet_once(size):
    tournament, random = begin(size, "league"), Random(size)
    for _ in range(5):
        match = random.choice(tournament.pairings)
        goes, stays = random.sample(match.sides, 2)
        comes = random.choice([each for each in range(1, size + 1) if each not in match.sides])
        tournament = change(tournament, match.id, comes, goes)
        assert {stays, comes} in map(set, sides(tournament, match.round))
    assert sorted(tuple(sorted(each.sides)) for each in matches(tournament)) == list(
        combinations(range(1, size + 1), 2)
    )
    assert set(Counter((each.round, side) for each in tournament.pairings for side in each.sides).values()) == {1}


def test_at_a_social_partners_change_and_later_rounds_allow_for_it():
    tournament = begin(5, "social")
    (one, partner), (other, _) = tournament.pairings[0].teams
    (idle,) = tournament.pairings[1].entrants
    tournament = change(change(tournament, "main-1-1", other, partner), "main-1-2", one, idle)
    assert (tournament.pairings[0].teams[0], tournament.pairings[1].entrants) == ((idle, other), [one])
    tournament = play_out(tournament, min)
    assert len({frozenset(team) for table in matches(tournament) for team in table.teams}) == 10
    assert [row.sat_out for row in standings.standings(tournament)] == [1] * 5


@pytest.mark.parametrize("form", ["swiss", "social"])
def test_rounds_are_added_and_dropped_but_never_one_with_a_result(form):
    def with_rounds(tournament, rounds):
        return carried_out(redrawing.change_rounds(tournament, rounds))

    two_played = play_round(play_round(begin(4, form, rounds=4), min), min)
    with pytest.raises(Stale, match="at least 2 rounds"):
        with_rounds(two_played, 1)
    ended = with_rounds(two_played, 2)
    assert (ended.stage, ended.drawn) == ("finished", 2)
    again = play_out(with_rounds(ended, 6), min)
    assert (again.drawn, again.pairings[: len(ended.pairings)]) == (6, ended.pairings)


@pytest.mark.parametrize("form", FORMATS)
def test_withdrawals_stop_no_draw_of_any_size(form):
    for size in sizes(4, 20 if form == "league" else 128):
        random = Random(size)
        tournament = begin(size, form, last_chance=True, rounds=3 if size > 12 else 2)
        while tournament.stage == "playing":
            gone = random.sample(tournament.staying, random.randint(0, min(2, len(tournament.staying) - 1)))
            for number in gone:
                tournament = entries.withdraw(tournament, number)
            tournament = carried_out(tournament)
            if called := progress.called(tournament):
                assert {entrant for each in called for entrant in each.entrants} <= set(tournament.staying)
                tournament = play_round(tournament, random.choice)
        check_whole(tournament)


@pytest.mark.parametrize("size", [4, 5])
def test_a_social_that_ends_before_any_play_places_nobody(size):
    tournament = begin(size, "social")
    for number in range(4, size + 1):
        tournament = carried_out(entries.withdraw(tournament, number))
    assert (tournament.stage, standings.winners(tournament), placings(tournament)) == ("finished", [], [])


def check_whole(tournament):
    chairs = Counter((each.bracket, each.round, entrant) for each in tournament.pairings for entrant in each.entrants)
    assert set(chairs.values()) <= {1}
    assert len({each.id for each in tournament.pairings}) == len(tournament.pairings)
    assert all(1 <= each.place <= len(tournament.field) + 1 for each in placings(tournament))
    if tournament.plan.format == "social":
        assert {len(each.entrants) for each in tournament.pairings} <= {1, 4}


def upset(tournament, random):
    """Anything that a director or an absent player might do."""
    pairing, someone = random.choice(tournament.pairings), random.choice(tournament.entrants).number
    deed = random.choice(("result",) * 4 + ("no-show", "clear", "withdraw", "reinstate", "swap", "swap", "late"))
    if deed in ("result", "no-show", "clear"):
        rulings.check_open_to_ruling(tournament, pairing, None)
    match deed:
        case "result":
            return rulings.decide(tournament, pairing, won_by(tournament, pairing, random.choice(pairing.entrants)))
        case "no-show" if not pairing.partners:
            return rulings.decide(tournament, pairing, Decision("walkover", random.choice([*pairing.entrants, NOBODY])))
        case "clear":
            return rulings.decide(tournament, pairing, None)
        case "withdraw":
            return entries.withdraw(tournament, someone, after_round=random.random() < 0.3)
        case "swap":
            asked = PairingChange(someone, random.choice([*pairing.entrants, NOBODY]))
            return redrawing.change_pairing(tournament, pairing, asked)
        case "late":
            return entries.enter(tournament, [f"late {tournament.entries}"])
    return entries.reinstate(tournament, someone)


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("seed", SEEDS)
def test_no_run_of_corrections_swaps_and_withdrawals_loses_a_result_or_stops_a_tournament(form, seed):
    random = Random(seed)
    tournament = begin(random.randint(4, 9), form, last_chance=True, rounds=3)
    for _ in range(80):
        if not tournament.pairings:
            break
        try:
            changed = upset(tournament, random)
            advanced = carried_out(changed)
        except (Stale, BadInput):
            continue
        assert all(each in advanced.pairings for each in changed.pairings if each.is_settled)
        assert progress.advance(advanced) == advanced
        tournament, called = advanced, progress.called(advanced)
        assert not any(tournament.entrant(number).is_out_of(each.round) for each in called for number in each.entrants)
        assert bool(called) == (tournament.stage == "playing")
        check_whole(tournament)
    play_out(tournament, random.choice)
