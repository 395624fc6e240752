from random import Random

import pytest

from backroom.core.errors import BadInput
from backroom.games.backgammon.board.turns import plays_by_id
from backroom.games.backgammon.kernel.board import OFF
from backroom.games.backgammon.notation import ENTRY, write_play
from backroom.study.backgammon.analysis.match_entry import EnteredMatch, Replay
from backroom.study.backgammon.formats.files import read_match
from tests.study.backgammon.matches import story
from tests.study.backgammon.samples import TRANSCRIPT

ENTRIES = ("31", "24/23 6/3", "65", "24/18 18/13", "64", "13/3", "double", "drop")
ENTRIES += ("24", "8/4 6/4", "61", "13/7 8/7", "21", "24/23, 13/11", "55", "13/3(2)", "1:resign:1")


def replay(*entries, game="standard", redo=(), **options):
    return Replay(EnteredMatch(game, {"length": 3, **options}, ("Ann", "Bob"), entries, redo))


def test_an_entered_match_is_the_same_as_its_transcript():
    assert story(replay(*ENTRIES).match()) == story(read_match(TRANSCRIPT.encode()))


def test_it_says_what_comes_next_with_the_likeliest_play_first():
    states = [replay(*ENTRIES[:count]).next_entry() for count in (0, 1, 2, 7, 8)]
    assert [state.wanted for state in states] == ["opening", "play", "dice", "choice", "opening"]
    assert states[1].plays[0].play == "8/5 6/5"
    assert [[choice.id for choice in state.choices] for state in states[2:4]] == [["double"], ["take", "drop"]]
    assert (states[4].game, states[4].scores) == (2, (0, 1))


def test_forced_plays_need_no_entry_and_the_winner_starts_the_next_game_of_tavli():
    state = replay("65", "21", game="tavli", position="1 | 6x2").next_entry()
    assert (state.wanted, state.scores, state.game) == ("dice", (1, 0), 2)


def test_each_entry_is_told_back_as_it_was_understood():
    taken = replay(*ENTRIES).next_entry().taken
    assert len(taken) == len(ENTRIES)
    assert [(each.kind, each.game, each.side, each.words) for each in taken[2:9]] == [
        ("dice", 1, 1, "6-5"),
        ("play", 1, 1, "24/13"),
        ("dice", 1, 0, "6-4"),
        ("play", 1, 0, "13/3"),
        ("choice", 1, 1, "Double to 2"),
        ("choice", 1, 0, "Drop and lose 1"),
        ("dice", 2, 1, "2-4"),
    ]
    assert replay("65", position="1 | 6x2").next_entry().taken[0].forced == ("1/off",)


def test_later_entries_are_taken_up_again_for_as_long_as_they_are_legal():
    mended = replay("31", "8/5 6/5", redo=ENTRIES[2:]).next_entry()
    assert (len(mended.taken), mended.refusal) == (len(ENTRIES), None)
    other_dice = replay("42", redo=ENTRIES[1:]).next_entry()
    assert (len(other_dice.taken), other_dice.wanted, other_dice.refusal) == (1, "play", "That is not a legal play.")


def spell(steps, random):
    """In any order; step by step or joined; with or without counts and stars; in any of the words for a place."""
    words = {ENTRY: random.choice(["bar", "Bar", "b", "25"]), OFF: random.choice(["off", "OFF", "o", "0"])}
    slash, star, journeys = random.choice(["/", "-", " / "]), random.choice(["*", ""]), []
    for step in steps:
        source, target = (words.get(place, str(place)) for place in (min(step.source, ENTRY), step.target))
        journey = next((each for each in journeys if each[-1].rstrip("*") == source and random.random() < 0.5), None)
        if journey is None:
            journeys.append(journey := [source])
        journey.append(target + star * step.hit)
    moves = [slash.join(journey) for journey in journeys]
    if random.random() < 0.5:
        moves = [f"{move}({moves.count(move)})" if moves.count(move) > 1 else move for move in dict.fromkeys(moves)]
    random.shuffle(moves)
    return random.choice([" ", ", ", "  "]).join(moves)


@pytest.mark.parametrize(
    ("game", "position"),
    [
        ("standard", None),
        ("standard", "bar 24 21 13x3 8x2 6x4 | 23 20 18 16 14 13x2 10 8 6x3 5 3 2"),
        ("standard", "6x2 5 4x2 3 1x2 | 23 6x5 5x5"),
        ("plakoto", "24x9 21 18 13 9 7 5 | 24x9 22 19 15 14 10 8"),
    ],
)
def test_every_spelling_of_every_legal_play_gives_that_play(game, position):
    random, tried = Random(1), 0
    options = {"position": position} if position else {}
    for dice in ("21", "43", "65", "52", "11", "44"):
        # A doublet cannot open a game, so it follows the first legal play of 6-5.
        before = [dice] if dice[0] != dice[1] else ["56", *list(plays_after(["56"], game, options))[:1], dice]
        for play in plays_after(before, game, options).values():
            if play.steps:
                text = spell(play.steps, random)
                made = replay(*before, text, game=game, **options).match().games[0].actions
                assert write_play(play.steps) == [each.play for each in made if each.play][-1], text
                tried += 1
    assert tried > 20


def plays_after(entries, game, options):
    """None where the play was forced, and so needs no entry."""
    board = replay(*entries, game=game, **options).state.board
    return plays_by_id(board) if board.due == "play" else {}


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        (("31", "24/10"), "Entry 2: That is not a legal play"),
        (("71",), "not two dice"),
        ((*ENTRIES[:2], "leave"), "not two"),
    ],
)
def test_a_wrong_entry_is_named(entries, cause):
    with pytest.raises(BadInput, match=cause):
        replay(*entries)


@pytest.mark.parametrize(
    ("entries", "entry", "options", "reason"),
    [
        (ENTRIES[:2], "double", {"length": 1}, "not used in a match to 1"),
        (ENTRIES[:2], "double", {"cube": False}, "has no cube"),
        (ENTRIES[:1], "double", {}, "just before a throw"),
        ((*ENTRIES[:2], "double", "take"), "double", {"length": 5}, "not Bob's to turn"),
        (ENTRIES[:2], "take", {}, "no double to answer"),
    ],
)
def test_a_cube_action_that_does_not_fit_is_refused_for_its_own_reason(entries, entry, options, reason):
    assert reason in replay(*entries, redo=(entry,), **options).next_entry().refusal
