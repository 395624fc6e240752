"""Whatever the coach says of any two plays, in any variant, is checked by brute force."""

import re
from itertools import product
from random import Random

import pytest

from backroom.engine.backgammon.answers import Chances
from backroom.games.backgammon.notation import write_play
from backroom.games.backgammon.plays import Stage, legal_plays, points_won
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.variants import VARIANTS, Rules
from backroom.study.backgammon.advice import Candidate, arrows_of
from backroom.study.backgammon.coach import remark_on_play
from backroom.study.backgammon.formats.files import load_match
from backroom.study.backgammon.review.judge import review_game


def pairs_of_plays(rules, random):
    position = Position.start(rules.variant)
    for _ in range(120):
        stage = Stage.thrown(random.randint(1, 6), random.randint(1, 6))
        plays = legal_plays(rules, position, stage)
        if len(plays) > 1:
            yield position, stage, *(plays[index] for index in random.sample(range(len(plays)), 2))
        after = plays.after(random.randrange(len(plays))) if plays else position
        if points_won(rules, after) is not None:
            return
        position = after.flipped()


def as_candidate(play):
    return Candidate(write_play(play.steps), arrows_of(play.steps), str(play.after), 0, Chances(0.5, 0, 0, 0, 0), 0)


def shots_by_brute_force(rules, after, points):
    """Rolls after which one of the mover's lone men on `points` can be gone or pinned."""
    blots = [point for point in points if after.men(point) == 1 and not after.is_pinned(point)]

    def hits(dice):
        ends = (play.after.flipped() for play in legal_plays(rules, after.flipped(), Stage.thrown(*dice)))
        return any(not end.men(point) or end.is_pinned(point) for end in ends for point in blots)

    return sum(map(hits, product(range(1, 7), repeat=2)))


@pytest.mark.parametrize("key", VARIANTS)
def test_remarks_are_short_and_their_figures_are_right(key):
    rules, said = Rules(key), []
    for position, stage, made, best in list(pairs_of_plays(rules, Random(key)))[::3]:
        remark = remark_on_play(rules, position, stage, as_candidate(made), as_candidate(best)).text
        said.append(remark)
        assert remark.count(". ") <= 1
        assert not remark or (remark.startswith(write_play(best.steps)) and remark.endswith("."))
        if found := re.search(r"\((no|\d+) rolls? (?:hit|pin)([^,)]*), against (none|\d+)\)", remark):
            points = range(1, 19 if "outside his board" in found[2] else 25)
            figures = [int(word) if word.isdigit() else 0 for word in (found[1], found[3])]
            assert figures == [shots_by_brute_force(rules, play.after, points) for play in (best, made)], remark
        if found := re.search(r"[Yy]ou (lead|trail) by (\d+)", remark):
            leads = {play.after.flipped().pips - play.after.pips for play in (made, best)}
            assert int(found[2]) * (1 if found[1] == "lead" else -1) in leads, remark
    assert any(said)
    if rules.variant.contact != "hit":
        assert not re.search(r"\bhit|\bbar\b|anchor", " ".join(said))


def test_most_real_blunders_get_a_remark(shared):
    remarks = []
    for path in sorted((shared / "data" / "matches").glob("0*"))[:4]:
        match = load_match(path)
        for game in match.games:
            for action, found in zip(game.actions, review_game(game, match.length, 0).judgements, strict=True):
                if found.mark == "blunder" and action.kind == "play":
                    position, plays = game.seen_by(action.side, action.position), found.candidates
                    remarks.append(
                        remark_on_play(game.terms.rules, position, action.stage, plays[found.made], plays[0]).text
                    )
    assert len(remarks) >= 8
    assert sum(map(bool, remarks)) >= 0.8 * len(remarks)
