"""What the backgammon pages say of real logs. The narration needs no browser, so node runs it."""

import json
import re
import subprocess
from pathlib import Path
from random import Random

import msgspec
import pytest

from backroom.core.events import Sitter
from backroom.core.prompts import Throw
from backroom.games.backgammon.variants import VARIANTS, Contact
from tests.games.backgammon.chouette.scenes import B, C, P, Q, bears_off, boxs_turn, teams_turn
from tests.games.backgammon.scene import Scene

NAMES = ("Ann", "Ben", "Cy", "Di", "Cy")  # Ann is looking, and the fifth sitting is Cy's second
COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4}


def tellings(scene, **options):
    """Each event, with what is said of it."""
    view = scene.view(0)
    people = [{"participant": one, "name": name, "player": name} for one, name in enumerate(NAMES[: len(view.scores)])]
    table = {"page": scene.game.page, "participant": 0, "my_seats": [0], "participants": people}
    given = msgspec.to_builtins({"table": table | {"view": view, "options": options}, "events": scene.events})
    script = Path(__file__).with_name("narrate.js")
    done = subprocess.run(["node", script], input=json.dumps(given), stdout=subprocess.PIPE, text=True, check=True)
    return list(zip(given["events"], json.loads(done.stdout), strict=True))


def story(scene, **options):
    return [told[part] for _, told in tellings(scene, **options) for part in ("words", "note") if told.get(part)]


def thrown(variant, position, *dice, **options):
    """Ann has thrown these dice, in the middle of a game."""
    return Scene(variant, position=position, resume={"dice": dice}, **options).throw()


def test_a_ladder_says_what_was_played_and_who_inherits_the_rest():
    scene = thrown("gioul", "24x3 2x12 | 24x7 13x8", 6, 6).act("24/18(3)").play_any()
    assert story(scene)[2:4] == [
        "You played three of four 6s: 24/18(3)",
        "Ben inherited the rest of the ladder: one 6",
    ]
    assert story(scene)[4].startswith("Ben played one inherited 6: ")
    assert story(scene)[5] == "The ladder is finished, and Ben's own turn follows"


@pytest.mark.parametrize(
    ("variant", "position", "dice", "choices", "note"),
    [
        ("gioul", "24x15 | 24x14 6", (5, 5), [], "Ben inherited the rest of the ladder: four 5s and four 6s"),
        (
            "acey-deucey",
            "waitx15 | waitx11 3x2 2x2",
            (2, 1),
            ["bar/24"],
            "You could not finish the 2-1, and lost the doublet and the extra throw",
        ),
        ("acey-deucey", "waitx15 | waitx13 2x2", (2, 1), ["bar/22", "2-2", "22/14"], "You earned another throw"),
        (
            "european",
            "6x3 2x6 1x5 | 6x15",
            (2, 1),
            ["2/off 1/off", "6-6", "6/off(3)"],
            "You could not finish the 6s, and lost the 1s and the extra throw",
        ),
        (
            "european",
            "6x4 2x7 1x4 | 6x15",
            (2, 1),
            ["2/off 1/off", "6-6", "6/off(4)", "1/off(3)"],
            "You could not finish the 1s, and lost the extra throw",
        ),
        ("russian", "waitx15 | waitx13 22x2", (3, 3), [], "You lost the 4s, but kept the extra throw"),
        ("dutch", "9x15 | barx15", (2, 1), ["9/6"], "You reached home, and may hit from now on"),
        ("greek", "24x14 4 | 24 6x14", (2, 1), ["4/1*"], "You pinned the mother on your 1"),
        ("greek", "24x14 12 | 24x14 13p", (2, 1), ["12/9"], "You freed a man on your 12"),
    ],
)
def test_a_variants_rule_is_told_when_it_bites(variant, position, dice, choices, note):
    assert story(thrown(variant, position, *dice).answer(*choices))[-1] == note


def test_the_opponents_pin_is_told_in_the_numbers_on_the_readers_board():
    scene = Scene("plakoto", position="24x14 16 | 24x14 12", resume={"turn": 1, "dice": (2, 1)}).throw()
    assert story(scene.answer("12/9*"))[-1] == "Ben pinned a man on your 16"


def test_a_die_that_the_last_man_did_not_need_is_not_told_as_lost():
    assert "You finished with 6-3: 1/off" in story(thrown("standard", "1 | 6x3", 6, 3).play_any())


def test_a_tavli_game_says_why_its_starter_throws():
    scene = Scene("tavli").throw(3, 5).throw(6, 1).act("resign:2", by=0).go_on().throw(4, 2)
    assert story(scene) == [
        "Game 1",
        "Ben won the opening throw, 5 to 3",
        "Ben threw 6-1",
        "In this game the starter throws both dice again: 6-1",
        "You offered to resign a gammon",
        "Ben won 2 points when you resigned a gammon",
        "Game 2",
        "Ben won the last game, and so the first throw",
        "Ben threw 4-2",
    ]


@pytest.mark.parametrize(
    ("options", "cube_choices", "choice", "result"),
    [
        ({}, ["double", "take"], "resign:3", "You won 6 points when Ben resigned a backgammon, with the cube at 2"),
        (
            {"jacoby": True},
            [],
            "resign:3",
            "You won 1 point when Ben resigned a backgammon, counted single under the Jacoby rule",
        ),
        (
            {"beaver": True},
            ["double", "beaver"],
            "leave",
            "You won 6 points when Ben walked out, charged as a backgammon, with the cube at 2",
        ),
        ({"length": 5}, [], "leave", "You won 5 points when Ben walked out, which forfeits the match"),
    ],
)
def test_a_result_gives_its_reckoning(options, cube_choices, choice, result):
    scene = Scene(**{"length": 0} | options).throw(6, 5).play_any().answer(*cube_choices).act(choice, by=1)
    assert story(scene)[-1] == result


def test_a_partner_joins_a_double_and_does_not_double_again():
    scene = teams_turn().answer("double", "decline", "join", "take")
    assert story(scene, cubes="single")[-5:] == [
        "Ben doubled to 2",
        "Cy did not join the double, so the share went to Ben",
        "Cy paid 1 to Ben",
        "Di joined the double",
        "You took at 2",
    ]
    assert story(bears_off(scene, "team", gammon=True), cubes="single")[-1] == (
        "The team won with a gammon, with the cube at 2"
    )


def test_separate_cubes_are_told_apart():
    scene = teams_turn(cubes="individual").act("double", by=C).act("roll", by=P).act("double", by=Q)
    assert story(scene.answer("take", "drop"), cubes="individual")[-5:-1] == [
        "Ben doubled to 2",
        "Di doubled to 2",
        "You took Ben's double at 2",
        "You dropped Di's double",
    ]


def test_one_who_comes_back_to_a_chouette_keeps_his_name():
    scene = boxs_turn().act("leave", by=P)
    scene.apply(scene.game.join(scene.state, Sitter(4, P, 0))).act("leave", by=4).act("resign:3", by=B)
    assert [line for line in story(scene, cubes="single") if "Cy" in line] == [
        "Cy left the table",
        "Cy paid 3 to you",
        "Cy came back for the next game",
        "Cy left the table",
    ]


def test_a_partnerships_result_says_who_finished():
    scene = Scene("partnership", players=4).throw(5, 6).set_position("1 | 6x15", board=1)
    for prompt in scene.prompts:
        scene.act(prompt.choices[0].id, by=prompt.participant)
    assert story(scene)[-1] == "Your team won 1 point when Cy on board 2 bore off first"


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_whole_game_is_told_truly(variant):
    scene, random = Scene(variant, length=0, rounds=1, cube=False), Random(variant)
    while not scene.over:
        if isinstance(scene.pending, Throw):
            scene.throw(random.randint(1, 6), random.randint(1, 6))
        else:
            scene.act(random.choice(scene.choices))

    told = tellings(scene)
    assert not re.search(r"undefined|NaN|false \w|  ", json.dumps([telling for _, telling in told]))
    assert any("both dice again" in str(telling) for _, telling in told) == VARIANTS[variant].afresh
    for played, telling in (pair for pair in told if pair[0]["type"] == "played"):
        words, note, stage = telling["words"], telling.get("note", ""), played["stage"]
        if "finished with" in words:
            assert played["due"] == "nothing"
        else:
            assert steps_claimed(words) == len(played["steps"])
        assert ("*" in words) == ("*" in played["play"] and VARIANTS[variant].contact == Contact.HIT)
        assert ("pinned" in note) == ("*" in played["play"] and VARIANTS[variant].contact == Contact.PIN)
        assert ("inherited" in note) == (played["due"] == "play" and played["turn"] != played["side"])
        assert ("another throw" in note or "kept the extra" in note) == (played["due"] == "extra-throw")
        if "acey" in VARIANTS[variant].name.lower():
            was_earning = stage["kind"] != "roll" or (stage["high"], stage["low"]) == (2, 1)
            assert ("lost" in note) == (was_earning and played["due"] == "throw")


def steps_claimed(words):
    if "could not play" in words:
        return 0
    dice = re.search(r"played (\S+?):? ", words)[1]
    return (COUNTS | {"only": 1}).get(dice) or (4 if dice[0] == dice[2] else 2)
