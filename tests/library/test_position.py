import pickle
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest

import backroom
from backroom import BadInput, Position

MATCH = {"cube": 2, "owner": "mover", "length": 7, "score": (2, 4)}


def random_game(variant, seed):
    random, position = Random(seed), Position(variant=variant)
    while position.due != "nothing":
        yield position
        if position.due == "play":
            position = position.play(random.choice(position.plays()))
        elif position.due == "name":
            position = position.name_doublet(random.randint(1, 6))
        else:
            position = position.roll(random.randint(1, 6), random.randint(1, 6))
    yield position


@pytest.mark.parametrize("variant", backroom.VARIANTS)
def test_a_table_and_a_position_agree_on_every_play_and_what_follows_it(variant):
    table, random = backroom.Table(variant, "random", seed=3, rounds=1, cube=False), Random(3)
    for _ in range(25):
        if table.over:
            break
        position, choice = table.position, random.choice(table.choices)
        if position.due == "name":
            table.play(choice)
            continue
        assert {str(play) for play in position.plays()} == {each.id for each in table.choices}
        after, seen = position.play(choice.id), len(table.events)
        table.play(choice)
        played = table.events[seen]
        assert after.due == played["due"]
        assert after.due == "nothing" or after.turn == played["turn"]
        assert (after.flipped() if after.turn else after).text == played["position"]


@pytest.mark.parametrize("variant", ["standard", "acey-deucey", "plakoto", "russian"])
def test_a_game_is_played_to_its_result(variant):
    *earlier, last = random_game(variant, 1)
    assert {each.result for each in earlier} == {None}
    assert last.result < 0 < last.flipped().result
    assert "has won" in str(last)


def test_a_play_passes_the_cube_and_the_score_to_the_other_side():
    after = Position(dice=(6, 5), **MATCH).play("24/13")
    assert (after.turn, after.owner, after.score, after.pips, after.dice) == (1, "opponent", (4, 2), (167, 156), ())


def test_a_dancing_player_has_one_play_with_no_steps():
    position = Position("bar 6x5 | 6x2 5x2", dice=(6, 5))
    [play] = position.plays()
    assert (str(play), play.steps, play.after) == ("", (), position.flipped())
    assert backroom.hint(position, plies=0)[0].play == play


@pytest.mark.parametrize("setting", [{}, {"dice": (5, 2), "turn": 1, **MATCH}, {"jacoby": True, "beaver": True}])
def test_a_position_comes_back_from_each_of_its_forms(setting):
    position = Position("bar 13x5 6x4 | 24x2 8x3 5", **setting)
    assert Position(position.xgid) == eval(repr(position)) == pickle.loads(pickle.dumps(position)) == position
    assert Position(position.gnu_id, beaver=False) == Position(position, beaver=False)
    assert len({position, Position(position), position.flipped()}) == 2


def test_numpys_integers_will_do():
    assert Position(dice=np.array([3, 1]), cube=np.int8(1)) == Position().roll(np.int64(1), np.int64(3))


def test_only_a_first_throw_in_russian_goes_without_its_complement():
    start = Position(variant="russian")
    assert start.roll(2, 2).plays()[0].after.turn == 1
    assert start.roll(2, 2, first_throw=False).plays()[0].after.dice == (5, 5, 5, 5)


def test_the_picture_has_the_men_the_dice_and_the_arrows():
    def shapes(svg, kind):
        return ElementTree.fromstring(svg).findall(f"{{*}}{kind}")

    position = Position(dice=(3, 1))
    men = [each.get("fill") for each in shapes(position._repr_svg_(), "circle") if each.get("r") == "14"]
    assert sorted(map(men.count, set(men))) == [15, 15]
    assert len(shapes(position.svg(), "circle")) - len(shapes(Position().svg(), "circle")) == 3 + 1
    assert len(shapes(position.plays()[0]._repr_svg_(), "polygon")) == 24 + 2
    assert position.text in shapes(position.svg(), "title")[0].text


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Position("start"), "not an XGID"),
        (lambda: Position(7), "as text"),
        (lambda: Position(variant="chess"), "no variant 'chess'"),
        (lambda: Position(Position(), "fevga"), "is of standard"),
        (lambda: Position(colour=1), "no 'colour'"),
        (lambda: Position(dice="31"), "two whole numbers"),
        (lambda: Position(dice=(7, 1)), "1 to 6"),
        (lambda: Position(cube=3), "power of two"),
        (lambda: Position(owner="me"), "owner"),
        (lambda: Position(turn=2), "0 or 1"),
        (lambda: Position(length=-1), "already over|at most 25"),
        (lambda: Position(length=3, score=(3, 0)), "already over"),
        (lambda: Position(length=3, score=(-1, 0)), "below 0"),
        (lambda: Position(length=5, crawford=True), "Crawford"),
        (lambda: Position(per_man=True), "no option 'per_man'"),
        (lambda: Position(variant="fevga", cube=2), "without a cube"),
        (lambda: Position(variant="fevga").xgid, "ID cannot"),
        (lambda: Position("plakoto"), "variant='plakoto'"),
        (lambda: Position().plays(), "roll first"),
        (lambda: Position().name_doublet(3), "roll first"),
        (lambda: Position().roll(3.0, 1), "whole number"),
        (lambda: Position().roll(3, 1).play(""), "not a legal play"),
        (lambda: Position().roll(3, 1).play(None), "as text"),
        (lambda: Position("- | 6").roll(3, 1), "already over"),
        (lambda: Position(variant="gioul").roll(2, 2).play("24/22(4)").roll(1, 2), "dice to play"),
    ],
)
def test_bad_input_names_its_cause(attempt, cause):
    with pytest.raises(BadInput, match=cause):
        attempt()


@pytest.mark.parametrize("variant", backroom.VARIANTS)
def test_every_way_to_an_array_gives_the_same_one(variant):
    position, random = Position(variant=variant), Random(variant)
    for _ in range(40):
        if position.due == "name":
            position = position.name_doublet(random.randint(1, 6))
        elif position.due in ("throw", "extra-throw"):
            position = position.roll(random.randint(1, 6), random.randint(1, 6))
        elif position.due == "play":
            plays = position.plays()
            arrays, number = position.array_after_plays(), random.randrange(len(plays))
            assert np.array_equal(arrays, [play.after for play in plays])
            position = position.play(str(plays[number]))
            assert position == plays[number].after
            assert np.array_equal(arrays[number], Position(position.text, variant))


def test_changing_an_array_changes_no_position():
    after = Position().roll(2, 2).plays()[0].after
    np.asarray(after)[:] = 0
    assert np.asarray(after, np.float32).sum() == 30


def test_plays_are_equal_by_what_they_are_and_can_be_pickled():
    one, other = Position().roll(3, 1).plays(), Position().roll(1, 3).plays()
    assert one == other == pickle.loads(pickle.dumps(one))
    assert (one[0] != other[0], one[0] != other[1], len({*one, *other})) == (False, True, 16)
    assert pickle.loads(pickle.dumps(one[0].after)) == other[0].after
