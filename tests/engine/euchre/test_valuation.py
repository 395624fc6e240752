import pytest

from backroom.engine.euchre.valuation import chance_of_leading, value_choices, winning_chance
from tests.games.euchre.scene import Scene

UNBEATABLE = "Jh Jd Ah Kh Qh | | |"


def valued(scene):
    return {each.choice: each for each in value_choices(scene.view, scene.choices, 100, seed=0)}


def test_an_unbeatable_hand_is_worth_its_march():
    values = valued(Scene(UNBEATABLE, "9h"))
    assert (values["order"].points, values["order-alone"].points) == (2, 4)
    assert max(values["pass"].worth, values["order"].worth) < values["order-alone"].worth


def test_points_past_the_target_are_worth_nothing():
    values = valued(Scene(UNBEATABLE, "9h", scores=(8, 3)))
    assert values["order"].winning_chance == values["order-alone"].winning_chance == 1
    assert values["order"].worth == values["order-alone"].worth


def test_a_far_leader_still_tells_choices_apart():
    values = valued(Scene(UNBEATABLE, "9h", scores=(95, 0), target=100))
    assert values["order-alone"].worth > values["order"].worth > 1


def test_values_do_not_depend_on_the_hidden_cards():
    one = Scene("Jh Ah 9c Tc Ks | Jd Kh Qh Th Ac | |", "9h")
    other = Scene("Jh Ah 9c Tc Ks | | Jd Kh Qh Th Ac |", "9h")
    assert valued(one) == valued(other)


@pytest.mark.parametrize("scoring", ["house", "standard"])
def test_the_two_teams_chances_make_one_and_a_lead_or_the_deal_helps(scoring):
    def chance(needed, needed_by_others, dealing):
        return winning_chance(scoring, needed, needed_by_others, dealing=dealing)

    assert chance(3, 7, True) + chance(7, 3, False) == pytest.approx(1)
    assert chance(3, 7, True) > chance(4, 7, True) > chance(7, 7, True) > 0.5


def test_over_fixed_deals_every_point_counts_though_the_game_is_won():
    values = valued(Scene(UNBEATABLE, "9h", scores=(30, 0), deals=2))
    assert [(values[call].worth, values[call].winning_chance) for call in ("order", "order-alone")] == [(2, 1), (4, 1)]
    assert valued(Scene(UNBEATABLE, "9h", scores=(0, 2), deals=1))["order"].winning_chance == 0.5
    assert chance_of_leading("house", 0, 1, True) == pytest.approx(0.62)
    assert chance_of_leading("house", 0, 4, True) == pytest.approx(0.5)
