import pytest

from backroom.core.errors import BadInput, Refusal
from backroom.games.poker import events
from backroom.games.poker.view import Sizes
from tests.games.poker.scene import Scene

DEEP = 10_000


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_only_before_the_flop():
    scene = Scene(DEEP, DEEP).deal()
    assert [(post.seat, post.kind) for post in scene.told(events.Posted)] == [(0, "small-blind"), (1, "big-blind")]
    assert (scene.state.deal.positions.button, scene.turn) == (0, 0)
    assert scene.play("call", "check").turn == 1


def test_the_big_blind_may_raise_an_unraised_pot():
    scene = Scene(DEEP, DEEP, DEEP).deal().play("call", "call")
    assert (scene.turn, list(scene.choices), scene.span) == (2, ["check", "raise"], (200, DEEP))


def test_the_least_raise_is_the_last_full_bet_or_raise():
    scene = Scene(DEEP, DEEP, DEEP).deal()
    assert [scene.span[0], scene.play(350).span[0], scene.play(1000).span[0]] == [200, 600, 1650]
    assert scene.play("call", "call").span[0] == 100


def test_a_short_all_in_reopens_the_betting_only_for_those_yet_to_act():
    scene = Scene(DEEP, 450, DEEP).deal().play(300, 450)
    assert scene.span == (650, DEEP)
    assert list(scene.play("call").choices) == ["fold", "call"]
    with pytest.raises(Refusal, match="short all-in does not reopen"):
        scene.play(2000)


def test_short_all_ins_that_add_up_to_a_full_raise_reopen_it_for_whoever_faces_them_all():
    scene = Scene(400, DEEP, 500, DEEP).deal().play(300, 400, "call", 500)
    assert (scene.turn, scene.span) == (3, (700, DEEP))
    assert (scene.play("call").turn, scene.span) == (1, None)


def test_one_who_checked_may_not_raise_an_all_in_of_less_than_a_bet():
    scene = Scene(DEEP, DEEP, 160).deal().play("call", "call", "check", "check", 60)
    assert scene.span[0] == 160
    assert scene.play("call").span is None


@pytest.mark.parametrize(("all_in", "span"), [(249, None), (250, (350, 350))])
def test_in_limit_half_a_bet_counts_as_full(all_in, span):
    assert Scene(DEEP, all_in, DEEP, betting="limit").deal().play(200, all_in, "call").span == span


def test_limit_has_a_bet_and_three_raises_and_doubles_on_the_turn():
    scene = Scene(DEEP, DEEP, betting="limit").deal().play(200, 300, 400)
    assert scene.span is None
    assert scene.play("call", 100, 200, 300, 400).span is None
    assert scene.play("call").span == (200, 200)
    assert scene.play("check", "check", 200).span == (400, 400)


def test_a_short_big_blind_does_not_lower_the_price():
    scene = Scene(DEEP, DEEP, 30).deal()
    assert (scene.choices["call"].label, scene.span[0]) == ("Call 1.00", 200)


def test_nobody_is_asked_who_has_nothing_to_decide():
    scene = Scene(DEEP, 30).deal("AsAh | KsKh")
    assert scene.stacks == [DEEP + 30, 0]


def test_a_pot_limit_raise_is_at_most_the_pot_after_the_call():
    scene = Scene(DEEP, DEEP, DEEP, betting="pot-limit").deal()
    assert scene.span == (200, 350)
    assert scene.play(350).span == (600, 1150)
    assert scene.view(1).sizes == Sizes(half_pot=750, pot=1150, all_in=None)
    assert scene.play("call", "call").span == (100, 1050)


def test_an_uncalled_bet_is_returned():
    scene = Scene(DEEP, DEEP, DEEP).deal().play(5000, "fold", "fold")
    assert scene.told(events.BetReturned) == [events.BetReturned(0, 4900)]
    assert scene.stacks == [DEEP + 150, DEEP - 50, DEEP - 100]


@pytest.mark.parametrize(("only_big_blind", "pot"), [(False, 225), (True, 175)])
def test_antes_are_dead_money(only_big_blind, pot):
    scene = Scene(DEEP, DEEP, DEEP, ante=25, big_blind_ante=only_big_blind).deal()
    assert (scene.state.deal.pot, scene.view(0).to_call, scene.view(2).to_call) == (pot, 100, 0)


def test_a_time_out_checks_if_it_can_or_else_folds():
    scene = Scene(DEEP, DEEP, DEEP).deal().time_out().play("call").time_out()
    assert [act.move for act in scene.state.deal.actions] == ["fold", "call", "check"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"small_blind": 101}, "small blind is above"),
        ({"least_buy_in": 300}, "least buy-in"),
        ({"big_blind": 1}, ">= 2"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, cause):
    with pytest.raises(BadInput, match=cause):
        Scene(DEEP, DEEP, **options)
