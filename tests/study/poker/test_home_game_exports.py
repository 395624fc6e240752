"""Hands with straddles, two boards, a changing game and levels by the clock, as other programs read them."""

import tomllib
from random import Random

import pytest

from backroom.core.errors import BadInput
from backroom.study.poker.phh import read_hand, write_phh
from backroom.study.poker.phh_replay import replay
from tests.games.poker.referee import HandHistory, pokerkit
from tests.games.poker.scene import Scene
from tests.games.poker.test_home_game import first_two_all_in, offered_two_runs
from tests.games.poker.test_pokerkit import UNIT, has_side_pot_without_the_low
from tests.study.poker.test_exports import read_by_hhp, seen, stars

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def home_hand(random):
    """The second of a table, at which everybody straddles and agrees to run it twice."""
    stacks = [2 * UNIT * random.randint(10, 30) for _ in range(random.randint(3, 4))]
    scene = Scene(*stacks, big_blind=4 * UNIT, straddle=True, run_twice=True, dealers_choice=True)
    scene.deal().fold_round().do(1, random.choice(["holdem", "omaha", "omaha-hi-lo"]))
    for participant in range(len(stacks)):
        scene.do(participant, "straddle")
    scene.play(*["go-on"] * len(scene.prompts))
    scene.apply(scene.game.resolve(scene.state, random.sample(range(52), 52)))
    while scene.state.running:
        meek = next(each for each in ("twice", "check", "call") if each in scene.choices)
        scene.play(scene.span[1] if scene.span and random.random() < 0.15 else meek)
    return seen(scene, 0)[-1]


def stacks_by_pokerkit(text):
    """Its reader knows only one board, so the second is dealt to its table by hand."""
    hand, second = HandHistory.loads(text), tomllib.loads(text).get("_second_board")
    if not second:
        return list(hand)[-1].stacks
    hand.automations = set(hand.automations) - {pokerkit.Automation.RUNOUT_COUNT_SELECTION}
    state, actions = hand.create_state(), [each for each in hand.actions if " sm " not in each]
    while state.status:
        if state.can_select_runout_count():
            to_come = second[2 * len(state.board_cards) :]
            actions += [f"d db {cards}" for cards in (to_come[:-4], to_come[-4:-2], to_come[-2:]) if cards]
            while state.can_select_runout_count():
                state.select_runout_count(2)
        elif state.can_show_or_muck_hole_cards():
            state.show_or_muck_hole_cards(True)
        elif state.can_burn_card("??"):
            state.burn_card("??")
        elif state.actor_index is not None and actions[0].startswith("d db"):
            state.check_or_call()  # it asks one who has nobody left to bet against
        else:
            pokerkit.parse_action(state, actions.pop(0))
    return state.stacks


def test_pokerkit_and_the_replayer_end_each_hand_on_the_same_stacks():
    random, kinds = Random(1), set()
    for history in (home_hand(random) for _ in range(14)):
        deal, text = history.deal, write_phh(history, {})
        stacks = [each.stack for each in deal.entrants]
        assert deal.straddler is not None
        assert list(replay(read_hand(tomllib.loads(text))).stacks) == stacks
        if not has_side_pot_without_the_low(deal):
            assert stacks_by_pokerkit(text) == stacks
            assert not list(HandHistory.loads(text))[-1].status
            kinds |= {deal.terms.variant, len(deal.boards)}
    assert kinds == {"holdem", "omaha", "omaha-hi-lo", 1, 2}


@pytest.mark.parametrize(("board", "cause"), [("2c7d9hKd", "five known cards"), ("2c7d9hAs4h", "dealt already")])
def test_a_second_board_that_cannot_be_is_refused(board, cause):
    [history] = seen(offered_two_runs(5000, 5000).play("twice", "twice"), 0)
    with pytest.raises(BadInput, match=cause):
        replay(read_hand(tomllib.loads(write_phh(history, {})) | {"_second_board": board}))


def test_two_boards_are_written_as_pokerstars_does_and_hhp_finds_all_that_was_won():
    scene = offered_two_runs(5000, 5000).play("twice", "twice")
    text = stars(scene, *seen(scene, 0))
    assert "*** FIRST RIVER *** [2c 7d 9h Js] [3s]\n*** SECOND TURN *** [2c 7d 9h] [Kd]\n" in text
    assert "Hand was run twice\nFIRST Board [2c 7d 9h Js 3s]\nSECOND Board [2c 7d 9h Kd 4h]\n" in text
    assert "[Ks Kh] and lost with Pair of kings, and won ($50) with Three of a kind, kings" in text
    [hand] = read_by_hhp(text)
    won = [(act["player"], act["amount"]) for act in hand["flop"] + hand["showdown"] if act["type"] == "collect"]
    assert won == [("North", 50), ("East", 50)]


def test_hhp_reads_the_play_after_a_straddle():
    scene = Scene(*[10_000] * 4, straddle=True).do(3, "straddle").deal().play("call", "fold", "fold", "check")
    text = stars(scene, *seen(scene.check_down(), 0))
    assert "West: posts straddle $2\n" in text
    assert [act["type"] for act in read_by_hhp(text)[0]["preflop"]] == ["call", "fold", "fold", "check"]


def test_a_sit_and_go_by_the_clock_has_its_own_levels_and_no_place_that_may_yet_change():
    scene = Scene(*[1000] * 3, format="sit-and-go", schedule="1/2 5m, 2/4", late_entry=True, rebuys=1)
    first_two_all_in(scene.deal().time_is_up().fold_round()).do(1, "watch")
    text = stars(scene, seen(scene, 0)[-1])
    assert "East finished the tournament\n" in text
    [hand], [theirs] = read_by_hhp(text), pokerkit.HandHistory.from_pokerstars(text, error_status=True)
    assert (hand["info"]["level"], hand["info"]["bb"]) == ("ii", 4)
    assert sorted(list(theirs)[-1].stacks) == sorted(stack / 100 for stack in scene.stacks)
