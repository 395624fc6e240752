import msgspec
import pytest

from backroom.core.errors import BadInput, Refusal
from backroom.core.events import Sitter
from backroom.core.prompts import Answer, Result, Shuffle
from backroom.games.euchre.events import Discarded, HandDealt
from backroom.games.euchre.rules import makers_gain
from tests.games.euchre.scene import GAME, Scene

HANDS = "Jh Jd Ah Kh Qh | Ac Kc Qc Jc Th | As Ks Qs Js Ts | Ad Kd Qd 9c 9s"
ALL_PASS = "pass pass pass pass"


def test_bidding_starts_at_the_dealers_left_and_the_second_round_bars_the_suit_turned_down():
    scene = Scene(HANDS, "9h", dealer=1)
    assert (scene.prompt.participant, scene.choices) == (2, ["pass", "order", "order-alone"])
    scene.then(ALL_PASS)
    assert scene.prompt.participant == 2
    assert scene.choices[:4] == ["pass", "name:c", "name:d", "name:s"]
    assert scene.view.deal.up_card_is == "turned-down"


def test_when_all_pass_twice_the_next_player_deals_once_all_have_gone_on():
    scene = Scene(HANDS, "9h").then(ALL_PASS).then(ALL_PASS)
    assert [prompt.kind for prompt in GAME.pending(scene.state).prompts] == ["go-on"] * 4
    assert (GAME.rounds_played(scene.state), scene.state.scores) == (1, (0, 0))
    assert GAME.pending(scene.then("go-on " * 4).state) == Shuffle(24)
    scene.advance()
    assert scene.state.deal.dealer == 0


def test_the_dealer_takes_the_card_and_discards_another():
    scene = Scene(HANDS, "9h").then("order")
    assert scene.view.hand[0] == "9h"
    with pytest.raises(Refusal, match="keep the card that you picked up"):
        scene.then("9h")
    scene.then("9c")
    assert (scene.prompt.participant, scene.prompt.kind) == (0, "play")
    assert set(scene.state.hands[3]) == {"9h", "Ad", "Kd", "Qd", "9s"}


def test_the_dealer_does_not_take_the_card_when_his_partner_goes_alone():
    scene = Scene(HANDS, "9h").then("pass order-alone")
    assert (scene.prompt.participant, scene.prompt.kind) == (0, "play")
    assert "9h" not in scene.state.hands[3]


def test_the_first_player_still_in_leads_and_a_loners_trick_has_three_cards():
    scene = Scene(HANDS, "9h").then("pass pass order-alone 9c")
    assert scene.prompt.participant == 1
    scene.then("Ac As 9h")
    assert scene.state.deal.tricks[0].winner == 3


def test_the_left_bower_is_a_trump_for_every_purpose():
    scene = Scene("Ad Jh 9c Tc Qc | Jd 9d As Ks Qs | Ah | Kd Th", "9h").then("order Th")
    assert GAME.view(scene.state, 1).hand == ("Jd", "9d", "As", "Ks", "Qs")
    scene.then("Ad")
    assert scene.choices == ["9d"]
    with pytest.raises(Refusal, match="follow diamonds: the jack of diamonds is the left bower, and so a trump"):
        scene.then("Jd")

    scene = Scene("Ah Jh 9c Tc Qc | Jd 9d As Ks Qs | Kh | Kd Th", "9h").then("order Th Ah")
    assert scene.choices == ["Jd"]
    assert "left bower" in scene.view.objections["9d"]
    assert scene.then("Jd Kh 9h").state.deal.tricks[0].winner == 1


@pytest.mark.parametrize(
    ("tricks", "alone", "house", "standard"),
    [
        *[(3, False, 1, 1), (4, False, 1, 1), (5, False, 2, 2), (3, True, 2, 1), (4, True, 2, 1), (5, True, 4, 4)],
        *[(2, False, -2, -2), (1, True, -2, -2), (0, False, -4, -2), (0, True, -4, -2)],
    ],
)
def test_scoring(tricks, alone, house, standard):
    assert [makers_gain(scoring, tricks, alone=alone) for scoring in ("house", "standard")] == [house, standard]


@pytest.mark.parametrize(
    ("calls", "options", "how", "scores"),
    [
        ("order", {}, "march", (2, 0)),
        ("order-alone", {}, "march", (4, 0)),
        ("pass order", {}, "euchred", (4, 0)),
        ("pass order", {"scoring": "standard"}, "euchred", (2, 0)),
        ("pass order-alone defend defend", {"scoring": "standard", "defend_alone": True}, "euchred", (2, 0)),
        ("pass order-alone defend defend-alone", {"scoring": "standard", "defend_alone": True}, "euchred", (4, 0)),
    ],
)
def test_a_deal_is_scored_by_the_tables_options(calls, options, how, scores):
    outcome = Scene(HANDS, "9h", **options).then(calls).play_out()
    assert (outcome.how, outcome.scores) == (how, scores)


def test_the_game_ends_at_the_target():
    scene = Scene(HANDS, "9h", scores=(4, 2), target=5).then("order")
    scene.play_out()
    assert GAME.pending(scene.state) == Result((6, 2, 6, 2))


@pytest.mark.parametrize("options", [{"target": 0}, {"target": 101}, {"scoring": "mine"}, {"defend_alone": "yes"}])
def test_a_bad_option_is_named(options):
    with pytest.raises(BadInput, match=next(iter(options))):
        GAME.read_options(options)


def test_a_stuck_dealer_cannot_pass():
    scene = Scene(HANDS, "9h", stick_the_dealer=True).then(ALL_PASS).then("pass pass pass")
    assert "pass" not in scene.choices
    assert len(scene.choices) == 6


def test_the_canadian_rule_binds_only_the_dealers_partner_and_only_in_the_first_round():
    scene = Scene(HANDS, "9h", canadian_loner=True)
    assert "order" in scene.choices
    assert scene.then("pass").choices == ["pass", "order-alone"]
    assert "name:c" in scene.then(ALL_PASS).choices


def test_only_a_lone_maker_can_be_defended_alone_and_a_dealer_who_sits_out_takes_nothing():
    assert Scene(HANDS, "9h", defend_alone=True).then("order").prompt.kind == "discard"
    scene = Scene(HANDS, "9h", defend_alone=True).then("order-alone defend-alone")
    assert (scene.prompt.kind, scene.view.sitting_out) == ("play", (2, 3))
    assert scene.then("Jh Th").state.deal.tricks[0].winner == 0


def test_a_farmers_hand_may_have_the_same_dealer_deal_again():
    scene = Scene("Jh Jd Ah Kh Qh | Ac Kc Qc Jc Ad | 9c 9d Tc Td Ts |", "9h", farmers_hand=True)
    choices = [[choice.id for choice in prompt.choices] for prompt in GAME.pending(scene.state).prompts]
    assert choices == [["keep"], ["keep"], ["keep", "redeal"], ["keep"]]
    scene.act(2, Answer("redeal"))
    scene.then("go-on " * 4).advance()
    assert (scene.state.deal.number, scene.state.deal.dealer, scene.state.scores) == (2, 3, (0, 0))


def test_the_discard_is_known_to_the_dealer_alone():
    one, other = (Scene(HANDS, "9h").then(f"order {discard}") for discard in ("9c", "Ad"))
    for viewer in (None, 0, 1, 2, 3):
        sent = [
            msgspec.json.encode([GAME.view(scene.state, viewer), [GAME.redact(each, viewer) for each in scene.events]])
            for scene in (one, other)
        ]
        assert (sent[0] == sent[1]) == (viewer != 3)
    assert GAME.redact(Discarded(3, 3, "9c"), 0) == Discarded(3, 3, None)
    assert GAME.redact(HandDealt(3, 3, ("9c",)), None) is None


def test_missed_turns_are_played_meekly_until_the_third_concedes():
    scene = Scene(HANDS, "9h")
    scene.apply(GAME.on_timeout(scene.state, 0))
    assert scene.state.deal.passes == 1
    scene.then("order 9c").apply(GAME.on_timeout(scene.state, 0))
    assert scene.state.deal.trick.plays[0].card == "Qh"
    scene.then("Th Ts 9h").apply(GAME.on_timeout(scene.state, 0))
    assert GAME.pending(scene.state) == Result((0, 10, 0, 10))


def test_scores_are_by_participant_wherever_they_sit():
    state = GAME.start(GAME.read_options({}), [Sitter(0, 1), Sitter(1, 3), Sitter(2, 0), Sitter(3, 2)])
    assert GAME.pending(state.after(GAME.decide(state, 0, Answer("leave")))) == Result((0, 0, 10, 10))


def test_a_game_of_fixed_deals_ignores_the_target_and_counts_a_deal_that_all_pass():
    scene = Scene(HANDS, "9h", deals=2, target=1).then("order-alone 9c")
    assert (scene.play_out().scores, scene.state.ending) == ((4, 0), None)
    scene.then("go-on " * 4).advance()
    scene.then(ALL_PASS).then(ALL_PASS)
    assert (scene.state.ending.how, scene.state.ending.winner) == ("deals", 0)
    assert GAME.pending(scene.state) == Result((4, 0, 4, 0))


def test_a_game_of_fixed_deals_can_be_drawn_and_does_not_count_a_deal_that_is_called_off():
    scene = Scene(HANDS, "9h", deals=1)
    scene.apply(GAME.call_off(scene.state))
    scene.then("go-on " * 4).advance()
    assert (scene.view.deals_counted, scene.state.ending) == (0, None)
    scene.then(ALL_PASS).then(ALL_PASS)
    assert (scene.state.ending.how, scene.state.ending.winner) == ("deals", None)


@pytest.mark.parametrize(("scores", "final"), [((1, 3), (1, 7)), ((9, 0), (9, 10))])
def test_to_concede_fixed_deals_gives_two_for_each_that_is_left_and_at_least_the_lead(scores, final):
    assert Scene(HANDS, "9h", scores=scores, deals=2).then("leave").state.ending.scores == final
