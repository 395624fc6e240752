"""The rotation of partners at a social, who sits out, and the scores."""

from collections import Counter
from itertools import product
from math import comb
from random import Random

import pytest

from backroom.core.errors import BadInput
from backroom.features.tournaments import entries, progress, rulings, standings
from backroom.features.tournaments.rulings import MatchRuling
from tests.features.tournaments.draws import FULL, SEEDS, begin, matches, play_out, play_round, sizes


def meetings(tournament):
    """How often each two were partners, and how often opponents."""
    tables = matches(tournament)
    partners = Counter(frozenset(team) for table in tables for team in table.teams)
    return partners, Counter(frozenset(two) for table in tables for two in product(*table.teams))


def needless_repeats(met, size):
    """Beyond those that an even spread over all twos would have. That spread cannot always be had."""
    times, more_often = divmod(met.total(), comb(size, 2))
    fewest = comb(size, 2) * comb(times, 2) + more_often * times
    return sum(comb(count, 2) for count in met.values()) - fewest


def sitting_out(tournament, round_number):
    return [each.entrants[0] for each in tournament.pairings if each.round == round_number and not each.is_match]


def score(tournament, *scores):
    for table, both in zip(progress.called(tournament), scores, strict=True):
        tournament = rulings.decide(tournament, table, rulings.read_ruling(tournament, table, MatchRuling(scores=both)))
    return progress.advance(tournament)


@pytest.mark.parametrize("size", sizes(4, 128))
def test_partners_repeat_only_if_they_must_and_sitting_out_goes_round(size):
    for rounds in range(16) if FULL and size <= 20 else [0]:
        tournament, idle = play_out(begin(size, "social", rounds=rounds), min), Counter()
        for number in range(1, tournament.rounds + 1):
            chairs = [entrant for each in tournament.pairings if each.round == number for entrant in each.entrants]
            assert sorted(chairs) == list(range(1, size + 1))
            assert len(sitting_out(tournament, number)) == size % 4
            idle.update(sitting_out(tournament, number))
            assert max(idle[each] for each in chairs) - min(idle[each] for each in chairs) <= 1
        partners, opponents = meetings(tournament)
        assert needless_repeats(partners, size) == 0
        assert needless_repeats(opponents, size) <= (0 if size > 24 else 2 + opponents.total() // 8)


@pytest.mark.parametrize("size", [4, 5, 8, 9, 12, 13, 16])
def test_in_a_whole_rotation_each_partners_every_other_once_and_opposes_him_twice(size):
    partners, opponents = meetings(play_out(begin(size, "social", rounds=size - 1 + size % 2), min))
    assert (list(partners.values()), list(opponents.values())) == ([1] * comb(size, 2), [2] * comb(size, 2))


@pytest.mark.parametrize("seed", SEEDS)
def test_whoever_comes_and_goes_those_who_sit_out_have_played_most(seed):
    random = Random(seed)
    tournament = begin(random.randint(6, 14), "social", rounds=4)
    while tournament.drawn < 4:
        if random.random() < 0.5 or len(tournament.staying) == 4:
            tournament = entries.enter(tournament, [f"late {tournament.drawn}"])
        else:
            tournament = entries.withdraw(tournament, random.choice(tournament.staying), after_round=True)
        played = Counter(entrant for table in matches(tournament) for entrant in table.entrants)
        tournament = play_round(progress.advance(tournament), random.choice)
        idle = sitting_out(tournament, tournament.drawn)
        seated = [entrant for table in progress.called(tournament) for entrant in table.entrants]
        assert sorted(seated + idle) == tournament.staying
        assert all(played[out] >= played[playing] for out in idle for playing in seated)


def test_whoever_sits_out_takes_the_chair_of_one_who_leaves():
    before = begin(9, "social", rounds=2)
    (spare,), (first, second) = sitting_out(before, 1), matches(before)
    after = progress.advance(entries.withdraw(before, first.entrants[0]))
    assert (sorted(after.pairings[0].entrants), after.pairings[1:]) == (sorted([spare, *first.entrants[1:]]), (second,))


def test_a_table_that_cannot_be_filled_fills_the_others_and_sits_out():
    tournament = begin(8, "social", rounds=2)
    for table in matches(tournament):
        tournament = entries.withdraw(tournament, table.entrants[0])
    tournament = progress.advance(tournament)
    (table,) = progress.called(tournament)
    assert (table.board, sorted(table.entrants + sitting_out(tournament, 1))) == (1, tournament.staying)


def test_it_ends_when_three_are_left_and_goes_on_when_the_fourth_is_brought_back():
    stopped = progress.advance(entries.withdraw(play_round(begin(4, "social"), min), 4))
    assert (stopped.stage, stopped.drawn) == ("finished", 1)
    partners, _ = meetings(play_out(progress.advance(entries.reinstate(stopped, 4)), min))
    assert list(partners.values()) == [1] * 6


def test_each_has_his_sides_scores_and_his_own_average_for_a_round_that_he_sat_out():
    tournament = score(score(score(begin(5, "social", rounds=3, lengths=(8,)), (9, 4)), (6, 6)), (2, 11))
    own = {number: [] for number in range(1, 6)}
    for table in matches(tournament):
        for team, points in zip(table.teams, table.decision.scores, strict=True):
            for entrant in team:
                own[entrant].append(points)
    rows = standings.standings(tournament)
    assert {row.entrant: row.points for row in rows} == {each: 3 * sum(got) / len(got) for each, got in own.items()}
    assert [row.points for row in rows] == sorted((row.points for row in rows), reverse=True)
    assert all(row.won + row.lost + row.drawn + row.sat_out == 3 for row in rows)
    assert (sum(row.drawn for row in rows), standings.winners(tournament)) == (4, [rows[0].entrant])


def test_one_who_withdraws_while_he_sits_out_gets_nothing_for_that_round():
    tournament = score(begin(5, "social", rounds=3), (9, 2))
    (idle,) = sitting_out(tournament, 2)
    before = next(row.points for row in standings.standings(tournament) if row.entrant == idle)
    tournament = score(progress.advance(entries.withdraw(tournament, idle)), (5, 4))
    assert next(row.points for row in standings.standings(tournament) if row.entrant == idle) == before > 0
    assert (sitting_out(tournament, 2), tournament.drawn) == ([], 3)


def test_a_round_that_he_sits_out_counts_only_once_it_is_over():
    tournament = score(begin(5, "social", rounds=3), (9, 7))
    rows = {row.entrant: (row.points, row.sat_out) for row in standings.standings(tournament)}
    assert sorted(rows.values()) == [(0, 1), (7, 0), (7, 0), (9, 0), (9, 0)]


def test_those_who_played_and_scored_nothing_share_first_place():
    assert standings.winners(score(begin(4, "social", rounds=1), (0, 0))) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("form", "ruling", "cause"),
    [
        ("social", MatchRuling(winner=1), "both sides' `scores`"),
        ("social", MatchRuling(scores=(3, 1), walkover=True), "nothing else"),
        ("social", MatchRuling(scores=(11, 10)), "at most 20"),
        ("swiss", MatchRuling(winner=1, scores=(5, 1)), "Only a social"),
    ],
)
def test_a_result_of_the_wrong_kind_is_refused(form, ruling, cause):
    tournament = begin(4, form)
    with pytest.raises(BadInput, match=cause):
        rulings.read_ruling(tournament, tournament.pairings[0], ruling)
