import pytest

import backroom
from backroom import BadInput, Table

SHORT = {"standard": {"length": 2}, "tavli": {"length": 3}, "euchre": {"target": 2}}
KINDS = ["standard", "tavli", "chouette", "partnership", "euchre", "holdem", "omaha-hi-lo", "video-poker"]


@pytest.mark.parametrize("game", KINDS)
def test_every_kind_of_game_is_played_to_its_end(game):
    level = backroom.bot_levels(game)[0]
    table = Table(game, level, seed=1, **SHORT.get(game, {"rounds": 1}))
    while not table.over:
        assert str(table)
        assert table._repr_svg_() is None or table.position.text
        table.play(table.hint(level))
    assert str(table)
    assert table._repr_svg_() is None or table.position.due
    assert (table.choices, table.extras) == ([], [])
    assert len(table.scores) >= 1


def test_a_seed_repeats_a_table_whether_or_not_hints_are_asked():
    tables = [Table("holdem", players=4, seed=5) for _ in range(2)]
    for _ in range(6):
        tables[0].hint()
        for table in tables:
            table.play(table.choices[0])
    assert tables[0].events == tables[1].events
    assert tables[0].view != Table("holdem", players=4, seed=6).view


def test_only_your_own_cards_are_shown():
    table = Table("holdem", players=6, seed=1)
    dealt = [event for event in table.events if event["type"] == "hole_cards_dealt"]
    assert [set(event["cards"]) for event in dealt] == [set(table.view["hand"])]


def test_a_play_is_taken_from_the_engine_or_in_any_spelling():
    tables = [Table("standard", "random", seed=2, cube=False) for _ in range(2)]
    best = backroom.hint(tables[0].position, plies=0)[0].play
    tables[0].play(best)
    tables[1].play(", ".join(reversed(str(best).replace("/", "-").split())))
    assert tables[0].position == tables[1].position


@pytest.mark.parametrize("game", ["holdem", "chouette"])
def test_a_table_with_no_end_closes_when_you_leave(game):
    table = Table(game, backroom.bot_levels(game)[0], players=4, seed=1)
    table.play("leave")
    assert table.over


def test_a_table_waits_while_you_sit_out():
    table = Table("holdem", backroom.bot_levels("holdem")[0], players=4, seed=1)
    table.play("sit-out")
    while table.choices:
        table.play(table.choices[0])
    assert not table.over
    table.play("sit-in")
    assert table.choices


def test_bad_input_names_its_cause_and_changes_nothing():
    table = Table("holdem", seed=1)
    before = table.events
    for attempt, cause in [
        (lambda: Table("chess"), "no game 'chess'"),
        (lambda: Table("euchre", "god"), "no level 'god'"),
        (lambda: Table("euchre", players=3), "seats 4"),
        (lambda: Table("euchre", colour=1), "colour"),
        (lambda: Table(length=object()), "length"),
        (lambda: table.play("dance"), "not one of the choices"),
        (lambda: table.play(""), "not one of the choices"),
        (lambda: table.play(3), "as text"),
        (lambda: table.play("raise", 1), "amount"),
        (lambda: table.position, "no board"),
    ]:
        with pytest.raises(BadInput, match=cause):
            attempt()
    assert table.events == before
