"""The report and the search, against sums and filters written out plainly over the single reviews."""

from statistics import stdev

import msgspec
import pytest
from msgspec.structs import replace

from backroom.study.backgammon.formats.files import load_match
from backroom.study.backgammon.match import Details
from backroom.study.backgammon.review.judge import review_game
from backroom.study.backgammon.review.many_files import Reviewed
from backroom.study.backgammon.review.rows import rows_of
from backroom.study.backgammon.review.summary import Outline
from backroom.study.backgammon.season.filters import Search
from backroom.study.backgammon.season.index import index_game
from backroom.study.backgammon.season.matches import OwnMatch
from backroom.study.backgammon.season.report import report_on
from backroom.study.backgammon.season.season import Season
from tests.browser.visitor import AT_FULL_LENGTH
from tests.study.backgammon.matches import SHORT_GAME, random_match


def reviewed(match):
    return Reviewed(match, [review_game(game, match.length, 0) for game in match.games])


def season_of(reviews):
    """He is the first player of each."""
    matches = [OwnMatch(str(number), Outline.of(each.match), [0]) for number, each in enumerate(reviews)]
    parts = [
        (str(number), part.luck, part.net_luck, part.rows, part.shapes)
        for number, each in enumerate(reviews)
        for place, game in enumerate(each.games)
        for part in index_game(game, place)
        if part.player == 0
    ]
    return Season(matches, parts)


def check_sums(reviews):
    season, singly = season_of(reviews), [each.summary.players[0] for each in reviews]
    report = report_on(season)
    assert (report.matches, report.decisions) == (len(reviews), sum(each.decisions for each in singly))
    assert report.pr == pytest.approx(
        sum((each.pr or 0) * each.decisions for each in singly) / report.decisions, abs=0.01
    )
    assert report.luck == pytest.approx(sum(each.luck for each in singly), abs=0.001 * len(reviews))
    lists = {name: rows for name, rows in msgspec.structs.asdict(report).items() if isinstance(rows, list)}
    for name, rows in lists.items():
        if name.startswith("by_"):
            assert sum(row.decisions for row in rows) == report.decisions, name
            assert sum(row.loss for row in rows) == pytest.approx(report.loss), name
        for row in rows:
            found = season.search(msgspec.convert(row.search, Search))
            assert (found.count, found.loss) == (row.decisions, pytest.approx(row.loss)), row
    for rows in (report.by_month, report.by_opponent, report.by_event, report.by_length, report.by_luck):
        assert [sum(getattr(row, each) for row in rows) for each in ("matches", "won")] == [report.matches, report.won]
    assert sum(row.loss for row in report.cube_errors) == pytest.approx(report.by_task[1].loss)
    return report


@pytest.fixture(scope="module")
def own_reviews():
    matches = [
        random_match(seed=1, length=3, position=SHORT_GAME, doubling=0.3),
        random_match(seed=2, rounds=4, beaver=True, position=SHORT_GAME, doubling=0.5),
        random_match(seed=3, length=7, most_actions=70, doubling=0.05),
        random_match("plakoto", seed=4, most_actions=12),
        random_match("acey-deucey", seed=5, most_actions=30),
        random_match("chouette", 3, seed=6, most_actions=20),
    ]
    dates = "2031-01-05", "2031-01-20", "2031-03-01", "", "soon", "2030-12-31"
    return [reviewed(replace(match, details=Details(date=date))) for match, date in zip(matches, dates, strict=True)]


@pytest.fixture(scope="module")
def own_rows(own_reviews):
    return [row for each in own_reviews for row in rows_of(Outline.of(each.match), each.games, [0])]


def test_the_totals_are_the_sums_of_the_single_reviews_and_each_cut_adds_up(own_reviews, own_rows):
    report = check_sums(own_reviews)
    assert [(row.key, row.matches) for row in report.by_month] == [
        ("", 2),
        ("2030-12", 1),
        ("2031-01", 2),
        ("2031-03", 1),
    ]
    losses = [row.loss for row in own_rows]
    assert report.margin == pytest.approx(500 * 1.96 * stdev(losses) / len(losses) ** 0.5, abs=0.01)
    assert [row.loss for row in report.by_kind] == sorted((row.loss for row in report.by_kind), reverse=True)
    assert sum(row.matches for row in report.halves) == 4
    assert [row.key for row in report.latest] == ["5", "0", "1", "2"]
    assert len(report_on(season_of(own_reviews[3:5])).latest) == 2


def test_and_so_they_are_for_real_matches(shared):
    paths = sorted(path for path in (shared / "data/matches").iterdir() if path.suffix != ".tsv")
    check_sums([reviewed(load_match(path)) for path in (paths if AT_FULL_LENGTH else paths[25:31])])


@pytest.mark.parametrize(
    ("search", "holds"),
    [
        ({"kind": "race"}, lambda row: row.kind == "race"),
        ({"loss_from": 0.06, "loss_to": 0.3}, lambda row: 0.06 <= row.loss <= 0.3),
        ({"task": "take"}, lambda row: row.action not in ("play", "name", "hold", "double")),
        ({"task": "cube"}, lambda row: row.action not in ("play", "name")),
        ({"cube": 2}, lambda row: row.cube == 2),
        ({"score": "money"}, lambda row: row.needs is None),
        (
            {"needs_to": 3, "opponent_needs_from": 2},
            lambda row: row.needs and row.needs <= 3 and row.opponent_needs >= 2,
        ),
        ({"dice": "12"}, lambda row: row.dice == "21"),
        ({"dice": "doublet"}, lambda row: row.dice and len(set(row.dice)) == 1),
        ({"pips_from": 30, "pips_to": 160}, lambda row: 30 <= row.pips <= 160),
        ({"lead_to": -5}, lambda row: row.opponent_pips - row.pips <= -5),
        ({"since": "2031-01-20"}, lambda row: row.date and row.date >= "2031-01-20"),
        ({"until": "2031-01-05"}, lambda row: row.date and row.date <= "2031-01-05"),
        ({"variant": "plakoto"}, lambda row: row.variant == "plakoto"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, dict) else "",
)
def test_a_search_finds_just_what_fits_it(own_reviews, own_rows, search, holds):
    wanted = sorted((row.loss for row in own_rows if holds(row)), reverse=True)
    assert 0 < len(wanted) < len(own_rows)
    found = season_of(own_reviews).search(msgspec.convert(search, Search))
    addresses = [hit.address for start in range(0, found.count, 7) for hit in found.hits(start, start + 7)]
    assert [own_reviews[int(at.match)].games[at.place].judgements[at.action].loss for at in addresses] == wanted


def test_an_empty_season_has_a_report_and_finds_nothing():
    season = Season([], [])
    assert (report_on(season).pr, season.search(Search(like="6 | 6")).hits(0, 5)) == (None, [])


def test_a_report_on_one_variant_says_when_its_matches_had_others():
    games = [random_match(key, seed=7, most_actions=6).games[0] for key in ("portes", "plakoto")]
    season = season_of([reviewed(replace(random_match("portes", seed=7, most_actions=6), games=tuple(games)))])
    assert season.matches[0].outline.variants == ["portes", "plakoto"]
    assert [report_on(season, Search(variant=key)).with_other_variants for key in (None, "plakoto")] == [0, 1]
