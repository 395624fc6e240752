import datetime

import pytest

import backroom
from backroom import BadInput, Position
from tests.study.backgammon.samples import TRANSCRIPT


@pytest.fixture
def match():
    return backroom.read_match(TRANSCRIPT.encode())


def test_a_match_tells_its_games_and_the_position_before_each_action(match):
    first = match.games[0]
    assert (match.players, match.length, first.winner, first.points) == (("Ann", "Bob"), 3, "Bob", 1)
    opening, _, reply, *_, double, drop = first.actions
    assert opening.position == Position(dice=(3, 1), length=3)
    assert opening.position.play(opening.play).roll(6, 5) == reply.position
    assert (double.player, drop.player, drop.kind, drop.position.text) == ("Bob", "Ann", "drop", double.position.text)
    assert match.games[1].actions[0].position.score == (1, 0)


@pytest.mark.parametrize("suffix", [".mat", ".sgf", ".json"])
def test_a_saved_match_reads_back(match, tmp_path, suffix):
    match.save(tmp_path / f"copy{suffix}")
    assert backroom.read_match(str(tmp_path / f"copy{suffix}")).games[0] == match.games[0]


def test_a_review_finds_the_mistakes_and_their_positions(match):
    review = backroom.review(match, plies=0)
    worst = review.mistakes[0]
    assert (worst.player, worst.made, worst.mark) == ("Ann", "drop", "blunder")
    assert worst.best == backroom.cube_action(worst.position, plies=0).verdict
    for player in review.players:
        losses = [each.loss for each in review.decisions if each.player == player.name]
        assert (player.decisions, player.pr) == (len(losses), pytest.approx(500 * sum(losses) / len(losses), abs=0.01))


def test_the_positions_of_real_matches_can_be_played_on(shared):
    files = sorted((shared / "data").rglob("*.mat"))[:2]
    plays = [
        each for file in files for game in backroom.read_match(file).games[:2] for each in game.actions if each.play
    ]
    assert plays
    assert all(each.position.play(each.play).turn != each.position.turn for each in plays)


def test_bad_input_names_its_cause(match, tmp_path):
    for attempt, cause in [
        (lambda: backroom.read_match(tmp_path / "none.mat"), "cannot be opened"),
        (lambda: backroom.read_match(b""), "empty"),
        (lambda: backroom.read_match(3), "a path"),
        (lambda: match.save(tmp_path / "copy.xg"), "not as .xg"),
        (lambda: match.save(tmp_path / "none" / "copy.mat"), "cannot be written"),
        (lambda: backroom.review("final.mat"), "a Match"),
        (lambda: backroom.review(match, plies=5), "0 to 4"),
    ]:
        with pytest.raises(BadInput, match=cause):
            attempt()


def test_a_match_has_its_details_and_a_decision_all_that_a_table_of_them_needs(match, tmp_path):
    assert (match.date, match.event, match.site) == (datetime.date(2031, 5, 4), "Club night", "")
    review = backroom.review(match, plies=0)
    first, passed = review.decisions[0], review.mistakes[0]
    assert (first.move, first.action, first.kind, first.idea, first.luck > 0) == (1, "play", "opening", "points", True)
    assert (first.alternatives[0].choice, first.best_equity) == ("8/5 6/5", first.alternatives[0].equity)
    assert first.best_equity - first.equity == pytest.approx(first.loss, abs=0.001)
    assert (passed.move, passed.cube_error, passed.equity, passed.luck) == (4, "wrong-pass", -1, None)
    assert [(row["made"], row["loss"]) for row in review.rows()] == [
        (each.made, each.loss) for each in review.decisions
    ]
    review.save(tmp_path / "reviewed.sgf")
    assert "BM[2]" in (tmp_path / "reviewed.sgf").read_text()
