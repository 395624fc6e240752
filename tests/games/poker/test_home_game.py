"""Rebuys, late entry, the straddle, running it twice, and dealer's choice."""

import pytest

from backroom.core.errors import BadInput, Refusal
from backroom.core.stakes import RakeSchedule
from backroom.games.poker import events
from tests.games.poker.scene import DRY_BOARD, Scene
from tests.games.poker.test_tournament import ENTRY, STACK, places, sit_and_go


def first_two_all_in(scene, hands="AsAh | KsKh"):
    """Whoever else is in the hand folds."""
    scene.deal(hands)
    while scene.state.running:
        scene.play("fold" if scene.turn > 1 else scene.span[1] if scene.span else "call")
    return scene


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rebuys": 1}, "`rebuys` needs the format sit-and-go"),
        ({"format": "sit-and-go", "straddle": True}, "`straddle` needs the format ring"),
    ],
)
def test_an_option_of_the_other_format_is_refused(options, cause):
    with pytest.raises(BadInput, match=cause):
        Scene(100, 100, **options)


def test_a_rebuy_buys_a_new_stack_and_goes_to_the_prizes():
    scene = first_two_all_in(sit_and_go(2, rebuys=1)).do(1, "rebuy", ENTRY)
    assert (scene.stacks, scene.view().tournament.prizes) == ([2 * STACK, STACK], (3 * ENTRY,))
    assert first_two_all_in(scene).scores == (2 * ENTRY, -2 * ENTRY)


def test_nobody_is_placed_until_all_have_decided_and_silence_declines():
    scene = sit_and_go(4, rebuys=1).deal("AsAh | KsKh | QsQh | TsTh").play(STACK, "call", "call", "call")
    scene.do(0, "go-on").do(1, "watch").do(2, "rebuy", ENTRY)
    assert places(scene) == {}
    assert places(scene.time_out()) == {1: (3, 0), 3: (3, 0)}


def test_the_level_of_the_hand_says_whether_he_may_rebuy():
    scene = first_two_all_in(sit_and_go(2, rebuys=5, level_hands=1, open_levels=1))
    assert (scene.view().tournament.level, scene.prompts[1].kind) == (2, "rebuy")
    assert places(first_two_all_in(scene.do(1, "rebuy", ENTRY)))[1] == (2, 0)


def test_closing_after_a_rebuy_shares_the_pool_by_the_stacks():
    assert first_two_all_in(sit_and_go(2, rebuys=1)).do(1, "rebuy", ENTRY).close().scores == (ENTRY, -ENTRY)


def test_a_late_entrant_posts_nothing_and_moves_down_those_who_are_out():
    scene = first_two_all_in(sit_and_go(4, late_entry=True))
    assert scene.told(events.Placed) == [events.Placed(1, 4, 0, provisional=True)]
    scene.join(5, ENTRY).deal()
    assert (places(scene), scene.view().tournament.prizes) == ({1: (5, 0)}, (3250, 1750))
    assert (scene.state.deal.at(5).began, scene.state.deal.pot) == (STACK, 150)


def test_one_who_enters_and_leaves_during_a_hand_is_still_placed():
    scene = sit_and_go(2, late_entry=True).deal().join(5, ENTRY).do(2, "leave").fold_round()
    assert places(scene) == {2: (3, 0)}


def test_entries_close_with_their_last_level_or_with_the_first_prize():
    late = sit_and_go(3, late_entry=True, level_hands=1, open_levels=1).deal().fold_round()
    paid = sit_and_go(4, late_entry=True, prizes="top-three").deal().fold_round().do(3, "leave").do(2, "leave")
    for scene in (late, paid):
        with pytest.raises(Refusal, match="nobody new"):
            scene.join(5, ENTRY)


@pytest.mark.parametrize(
    ("betting", "span"), [("no-limit", (400, 10_000)), ("pot-limit", (400, 750)), ("limit", (300, 300))]
)
def test_a_straddler_acts_last_and_sets_the_price(betting, span):
    scene = Scene(*[10_000] * 4, straddle=True, betting=betting).do(3, "straddle").deal()
    assert (scene.turn, scene.view(0).to_call, scene.span) == (0, 200, span)
    scene.play("call", "call", "call")
    assert (scene.turn, list(scene.choices)) == (3, ["check", "raise"])
    assert (scene.play("check").turn, scene.span[0]) == (1, 100)


def test_a_straddle_is_one_of_limits_three_raises():
    assert Scene(*[10_000] * 4, straddle=True, betting="limit").do(3, "straddle").deal().play(300, 400).span is None


@pytest.mark.parametrize(("stacks", "who"), [((9000, 9000), 0), ((9000, 9000, 9000, 200), 3), ((9000,) * 4, 0)])
def test_nobody_straddles_heads_up_all_in_or_from_another_seat(stacks, who):
    assert Scene(*stacks, straddle=True).do(who, "straddle").deal().state.deal.price == 100


def offered_two_runs(*stacks, **options):
    """Aces win the first board, and kings the second."""
    scene = Scene(*stacks, run_twice=True, **options).deal("AsAh | KsKh | QsQh", f"{DRY_BOARD} Kd 4h")
    while scene.view().street == "preflop":
        scene.play("call" if "call" in scene.choices else "check")
    while scene.prompts[0].kind == "bet":
        scene.play(scene.span[1] if scene.span else "call")
    return scene


def test_each_board_decides_half_of_each_pot_and_the_rake_is_taken_once():
    scene = offered_two_runs(1001, 5000, 5000, rake=RakeSchedule()).play("twice", "twice", "twice")
    assert scene.state.deal.second_board == ("2c", "7d", "9h", "Kd", "4h")
    awards = [(each.run, each.pot, each.shares[0].seat, each.shares[0].amount) for each in scene.state.deal.awards]
    assert awards == [(1, 1, 1, 3927), (1, 0, 0, 1474), (2, 1, 1, 3926), (2, 0, 1, 1474)]
    assert scene.state.raked == 200


@pytest.mark.parametrize(
    "refuse", [lambda scene: scene.play("once"), Scene.time_out, lambda scene: scene.do(scene.turn, "leave")]
)
def test_one_player_who_does_not_agree_has_it_run_once(refuse):
    deal = refuse(offered_two_runs(5000, 5000).play("twice")).state.deal
    assert (deal.runs, deal.second_board, deal.at(0).won) == (1, (), 10_000)


def test_the_next_button_names_the_game():
    scene = Scene(*[10_000] * 3, dealers_choice=True).deal().fold_round()
    assert [each.kind for each in scene.prompts] == ["go-on", "game", "go-on"]
    deal = scene.do(1, "omaha-hi-lo").deal().state.deal
    assert (deal.positions.button, deal.terms.variant, len(scene.view(0).hand)) == (1, "omaha-hi-lo", 4)
    scene.fold_round().do(0, "go-on").do(1, "go-on").time_out()
    assert scene.deal().state.deal.terms.variant == "omaha-hi-lo"


def choosers(scene):
    return [each.participant for each in scene.prompts if each.kind == "game"]


@pytest.mark.parametrize("options", [{}, {"format": "sit-and-go", "rebuys": 1, "entry": 5000}])
@pytest.mark.parametrize("answer", ["rebuy", "watch"])
def test_nobody_names_the_game_until_a_rebuy_has_settled_the_button(options, answer):
    scene = Scene(*[5000] * 3, dealers_choice=True, **options).deal("AsAh | KsKh")
    scene.play(scene.span[1], "call", "fold")
    assert choosers(scene) == []
    scene.do(0, "go-on").do(2, "go-on").do(1, answer, 5000 if answer == "rebuy" else None)
    [chooser] = choosers(scene)
    deal = scene.do(chooser, "omaha").deal().state.deal
    assert (deal.positions.button, deal.terms.variant) == (chooser, "omaha")


@pytest.mark.parametrize("going", ["sit-out", "leave"])
def test_the_choice_passes_on_from_one_who_goes_but_is_made_only_once(going):
    scene = Scene(*[10_000] * 4, dealers_choice=True).deal().fold_round().do(1, going)
    assert choosers(scene) == [0]
    assert choosers(scene.do(0, "omaha").do(0, going)) == []


def test_one_who_left_a_sit_and_go_in_the_hand_does_not_count_for_the_button():
    scene = Scene(*[1000] * 3, format="sit-and-go", dealers_choice=True).deal().do(1, "leave").fold_round()
    [chooser] = choosers(scene)
    assert scene.deal().state.deal.positions.button == chooser
