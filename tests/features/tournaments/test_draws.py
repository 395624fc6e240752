"""The pure rules of pairing, over whole tournaments with random results."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from backroom.features.tournaments import entries, progress, standings
from backroom.features.tournaments.model import NOBODY
from backroom.features.tournaments.placings import placings
from backroom.runtime.errors import Stale
from tests.features.tournaments.draws import SEEDS, begin, matches, play_out, play_round, seeds_for, sizes, win

SIZES = sizes(2, 128)


@pytest.mark.parametrize("size", SIZES)
def test_a_knockout_beats_all_but_one_and_consoles_all_who_lose_their_first_match(size):
    for seed in seeds_for(size):
        tournament = play_out(begin(size, "knockout"), Random(seed).choice)
        main, consolation = matches(tournament), matches(tournament, "consolation")
        assert sorted([match.loser for match in main] + standings.winners(tournament)) == list(range(1, size + 1))
        winless = {match.loser for match in main} - {match.winner for match in main}
        consoled = {match.loser for match in consolation} | {standings.bracket_winner(tournament, "consolation")}
        assert consoled == (winless if size >= 4 else {None})
        assert not {frozenset(each.sides) for each in consolation if each.round == 1} & {
            frozenset(each.sides) for each in main
        }


@pytest.mark.parametrize("size", SIZES)
def test_the_best_seeds_get_the_byes_and_meet_last(size):
    tournament = play_out(begin(size, "knockout"), min)
    byes = [each for each in tournament.pairings if each.bracket == "main" and NOBODY in each.sides]
    assert sorted((each.round, each.winner) for each in byes) == [
        (1, n + 1) for n in range(2**tournament.rounds - size)
    ]
    assert matches(tournament)[-1].sides == (1, 2)


@pytest.mark.parametrize("size", sizes(2, 20))
def test_in_a_league_everybody_meets_everybody_once(size):
    tournament = play_out(begin(size, "league"), min)
    assert sorted(tuple(sorted(match.sides)) for match in matches(tournament)) == list(
        combinations(range(1, size + 1), 2)
    )
    assert set(Counter((each.round, side) for each in tournament.pairings for side in each.entrants).values()) == {1}
    assert [(row.entrant, row.points) for row in standings.standings(tournament)] == [
        (n, size - n) for n in range(1, size + 1)
    ]


@pytest.mark.parametrize("size", SIZES)
def test_a_swiss_pairs_everybody_each_round_and_repeats_no_match_or_bye(size):
    for seed in seeds_for(size):
        tournament = play_out(begin(size, "swiss"), Random(seed).choice)
        assert Counter(side for each in tournament.pairings for side in each.entrants) == dict.fromkeys(
            range(1, size + 1), tournament.rounds
        )
        assert len({frozenset(each.sides) for each in tournament.pairings}) == len(tournament.pairings)
        assert sum(row.points == tournament.rounds for row in standings.standings(tournament)) <= 1


@pytest.mark.parametrize("size", [5, 6])
def test_the_last_two_who_are_unbeaten_in_a_swiss_meet(size):
    for seed in range(60):
        tournament = play_out(begin(size, "swiss"), Random(seed).choice)
        assert sum(row.points == tournament.rounds for row in standings.standings(tournament)) <= 1


def every_pairing_of(entrants):
    if not entrants:
        yield []
    for other in entrants[1:]:
        for rest in every_pairing_of([each for each in entrants[1:] if each != other]):
            yield [(entrants[0], other), *rest]


@pytest.mark.parametrize("seed", SEEDS)
def test_no_other_way_to_pair_a_swiss_round_is_better(seed):
    tournament = play_out(begin(8, "swiss", rounds=7), Random(seed).choice)
    for number in range(1, 8):
        earlier = [each for each in tournament.pairings if each.round < number]
        points, met = Counter(each.winner for each in earlier), Counter(frozenset(each.sides) for each in earlier)

        def faults(pairs, points=points, met=met, most=number - 1):
            unbeaten_apart = sum((points[a] == most) != (points[b] == most) for a, b in pairs)
            return (
                sum(met[frozenset(pair)] for pair in pairs),
                unbeaten_apart,
                sum((points[a] - points[b]) ** 2 for a, b in pairs),
            )

        drawn = [each.sides for each in tournament.pairings if each.round == number]
        assert faults(drawn) == min(map(faults, every_pairing_of(list(range(1, 9)))))


@pytest.mark.parametrize("size", [7, 128])
def test_a_swiss_opens_with_top_half_against_bottom_half_and_the_last_seed_free(size):
    half = size // 2
    expected = [(n, n + half) for n in range(1, half + 1)] + [(size, NOBODY)] * (size % 2)
    assert [each.sides for each in begin(size, "swiss").pairings] == expected


def test_a_league_tie_goes_to_the_match_between_them_and_then_to_the_scores():
    def places(results, size):
        tournament = begin(size, "league")
        for winner, loser, score in results:
            pairing = next(each for each in tournament.pairings if set(each.sides) == {winner, loser})
            tournament = win(tournament, pairing, winner, score)
        return [(row.entrant, row.place) for row in standings.standings(tournament)]

    assert places([(2, 1, 4), (1, 3, 0), (1, 4, 0), (2, 3, 4), (4, 2, 0), (3, 4, 4)], 4) == [
        (2, 1),
        (1, 2),
        (3, 3),
        (4, 4),
    ]
    assert places([(1, 2, 4), (2, 3, 0), (3, 1, 2)], 3) == [(2, 1), (1, 2), (3, 2)]


def test_a_swiss_tie_goes_to_whoever_met_the_stronger_opponents():
    rows = standings.standings(play_out(begin(8, "swiss", rounds=2), min))
    assert [(row.entrant, row.points, row.tie_break) for row in rows[:2]] == [(1, 2, 2), (2, 2, 2)]
    tournament = play_out(begin(6, "swiss"), min)
    points = {row.entrant: row.points for row in standings.standings(tournament)}
    for row in standings.standings(tournament):
        met = [side for match in matches(tournament) if row.entrant in match.sides for side in match.sides]
        assert row.tie_break == sum(points[side] for side in met if side != row.entrant)


def test_each_round_has_its_length_and_name():
    tournament = begin(16, "knockout", lengths=(3, 5), final_length=11, consolation_length=1)
    rounds = dict.fromkeys((each.bracket, each.round) for each in tournament.pairings)
    assert [tournament.length_of(*each) for each in rounds] == [3, 5, 5, 11, 1, 1, 1]
    assert [tournament.name_of(*each) for each in rounds][::3] == ["Round 1", "Final", "Consolation final"]


def test_a_full_league_takes_nobody_more():
    with pytest.raises(Stale, match="only 20"):
        begin(21, "league")


def first_defeats(played):
    """Those who lost the first of these matches that they played."""
    first = {}
    for match in played:
        for side in match.sides:
            first.setdefault(side, match)
    return {side for side, match in first.items() if match.winner != side}


@pytest.mark.parametrize("size", sizes(7, 128))
def test_the_last_chance_is_for_all_who_lose_their_first_match_in_the_consolation(size):
    for seed in seeds_for(size):
        tournament = play_out(begin(size, "knockout", last_chance=True), Random(seed).choice)
        beaten, winner = [each.loser for each in matches(tournament, "last-chance")], standings.bracket_winner
        if size < 8:
            assert (beaten, winner(tournament, "last-chance")) == ([], None)
        else:
            flight = [*beaten, winner(tournament, "last-chance")]
            assert sorted(flight) == sorted(first_defeats(matches(tournament, "consolation")))
            assert beaten


@pytest.mark.parametrize("size", SIZES)
def test_in_a_double_elimination_all_but_the_winner_lose_twice(size):
    for seed in seeds_for(size):
        tournament = play_out(begin(size, "double-elimination"), Random(seed).choice)
        played, (winner,) = [each for each in tournament.pairings if each.is_match], standings.winners(tournament)
        defeats = Counter()
        for match in played:
            expected = {"main": [0, 0], "losers": [1, 1], "final": [match.round - 1, 1]}[match.bracket]
            assert [defeats[side] for side in match.sides] == expected
            defeats[match.loser] += 1
        assert defeats.pop(winner, 0) == len(matches(tournament, "final")) - 1
        assert defeats == {number: 2 for number in range(1, size + 1) if number != winner}
        early = [frozenset(each.sides) for each in played if each.bracket != "final" and each.round <= 2]
        assert len(set(early)) == len(early) or size <= 4


@pytest.mark.parametrize(
    ("form", "places"),
    [
        ("knockout", [1, 2, 3, 3, 5, 5, 5, 5]),
        ("double-elimination", [1, 2, 3, 4, 5, 5, 7, 7]),
        ("league", [1, 2, 3, 4, 5, 6, 7, 8]),
    ],
)
def test_those_who_go_out_together_share_a_place(form, places):
    assert [each.place for each in placings(play_out(begin(8, form), min))] == places


def test_a_double_elimination_and_a_last_chance_have_their_own_names_and_lengths():
    def rounds_of(tournament):
        rounds = dict.fromkeys((each.bracket, each.round) for each in tournament.pairings)
        return [f"{tournament.name_of(*each)} to {tournament.length_of(*each)}" for each in rounds]

    tournament = begin(4, "double-elimination", lengths=(5, 7), consolation_length=3, final_length=9)
    while not (final := matches(tournament, "final")):
        tournament = play_round(tournament, min)
    assert rounds_of(win(tournament, final[0], 2)) == [
        *("Winners' round 1 to 5", "Winners' final to 7", "Losers' round 1 to 3", "Losers' final to 3"),
        *("Final to 9", "Second final to 9"),
    ]
    flights = begin(8, "knockout", last_chance=True, consolation_length=3, last_chance_length=1)
    assert rounds_of(flights)[-2:] == ["Consolation final to 3", "Last-chance final to 1"]


@pytest.mark.parametrize("size", [size for size in SIZES if size % 2 == 0 and size < 128])
def test_a_latecomer_who_makes_a_swiss_odd_plays_at_once(size):
    for seed in seeds_for(size):
        random = Random(seed)
        tournament = begin(size, "swiss", rounds=6 if size <= 20 else 2)
        for _ in range(random.randrange(tournament.rounds - 1)):
            tournament = play_round(tournament, random.choice)
        tournament = play_round(entries.enter(tournament, ["late"]), random.choice)
        assert [match for match in progress.called(tournament) if size + 1 in match.sides]
        assert NOBODY in tournament.pairings[-1].sides


def test_a_swiss_has_the_rounds_that_were_asked_for_and_as_few_second_meetings_as_can_be():
    tournament = play_out(begin(4, "swiss", rounds=5), min)
    assert tournament.rounds == tournament.drawn == 5
    assert sorted(Counter(frozenset(each.sides) for each in tournament.pairings).values()) == [1, 1, 2, 2, 2, 2]
