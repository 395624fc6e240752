import gzip
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from backroom.core.errors import BadInput
from backroom.study.backgammon.formats.files import WRITERS, read_match, write_match
from tests.study.backgammon.matches import story
from tests.study.backgammon.samples import TRANSCRIPT

CLEAN = read_match(TRANSCRIPT.encode())


def changed(old, new):
    assert old in TRANSCRIPT
    return read_match(TRANSCRIPT.replace(old, new).encode())


def game(rows, heading="0 point match", score="Ann : 0      Bob : 0"):
    return read_match(f"{heading}\nGame 1\n{score}\n{rows}".encode())


def kinds(match):
    return [action.kind for action in match.games[0].actions]


def test_a_transcript_is_followed_through_the_rules():
    assert (CLEAN.players, CLEAN.length, CLEAN.scores, CLEAN.rolls) == (("Ann", "Bob"), 3, (1, 1), 7)
    assert (CLEAN.details.event, CLEAN.details.date, CLEAN.warnings) == ("Club night", "2031-05-04", ())
    assert kinds(CLEAN) == ["play", "hold", "play", "hold", "play", "double", "drop"]
    assert CLEAN.games[0].actions[-1].position == "24 23 13x4 8x3 6x4 3x2 | 24 13x6 8x3 6x5"
    assert [(each.result.winner, each.result.how) for each in CLEAN.games] == [(1, "dropped"), (0, "resigned")]


@pytest.mark.parametrize(
    "data",
    [
        *(TRANSCRIPT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32")),
        *(TRANSCRIPT.replace("\n", end).encode() for end in ("\r\n", "\r", "\r\r\n", "  \n\n")),
        TRANSCRIPT.upper().encode(),
        TRANSCRIPT.lower().encode(),
        TRANSCRIPT.replace(" ", "\u00a0").encode(),
        re.sub(" {3,}", "\t\t", TRANSCRIPT).encode(),
        re.sub(r"(?m)^", "    ", TRANSCRIPT).encode(),
        TRANSCRIPT.replace("24/13", "24/18 18/13  ; the lover's leap").encode(),
        TRANSCRIPT.replace("6/3               65", "6/365").replace("Bob : 1", "Bob : 1  (leads)").encode(),
        TRANSCRIPT.replace("Drops", "Passes").replace("31:", "1-3:").encode(),
        f"Here is Tuesday's match\n\n{TRANSCRIPT}\x1a".encode(),
        gzip.compress(TRANSCRIPT.encode(), mtime=0),
    ],
    ids=lambda data: str(len(data)),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(data):
    match = read_match(data)
    assert (story(match), match.scores, match.warnings) == (story(CLEAN), CLEAN.scores, ())


def test_without_its_spacing_only_a_resigned_last_game_is_in_doubt():
    match = read_match(re.sub(r"(?m)^ ", "", re.sub(" +", " ", TRANSCRIPT)).encode())
    assert [each.actions for each in match.games] == [each.actions for each in CLEAN.games]
    assert [warning[:40] for warning in match.warnings] == ["Game 2, line 17: The spacing does not sh"]


def test_a_money_session_may_say_so_in_words():
    assert (game("1) 31: 8/5 6/5", "Money session").warnings, len(game("1) 31: 8/5 6/5", "").warnings)) == ((), 1)


NAMES = {
    "utf-8": ["#1 Game", "李", "★Ann★", "Konstantinopoulosé"],
    "Windows-1251": ["Иван Петров", "Ольга", "Наталья Кузнецова"],
    "Windows-1252": ["Zoë: Müller", "Hélène", "José", "Åsa", "Søren Kjær"],
    "Windows-1253": ["Γιώργος", "Νίκος Παπαδόπουλος"],
    "Windows-1254": ["Şükrü Yılmaz", "Barış"],
    "CP932": ["もちづき", "もちづきまさゆき", "望月正行"],
}


@pytest.mark.parametrize(("name", "encoding"), [(name, key) for key, names in NAMES.items() for name in names])
def test_names_survive_and_a_guess_is_owned_up_to(name, encoding):
    match = read_match(TRANSCRIPT.replace("Ann", name).encode(encoding))
    assert match.players == (name, "Bob")
    assert [f"read as {encoding}." in warning for warning in match.warnings] == [True] * (encoding != "utf-8")


def test_the_encoding_can_be_named():
    data = TRANSCRIPT.replace("Ann", "Łukasz").encode("cp1250")
    match = read_match(data, "Windows-1250")
    assert (match.players[0], match.warnings) == ("Łukasz", ())
    for encoding in ("utf-8", "klingon", "hex", "punycode", "\0"):
        with pytest.raises(BadInput, match=r"Line \d+ is not text in" if encoding == "utf-8" else "not an encoding"):
            read_match(data, encoding)


GALAXY = '; [Site "BackgammonGalaxy"]\n'


@pytest.mark.parametrize("limit", [4, 8, 16])
def test_galaxy_writes_a_money_games_limit_as_a_length(limit):
    match = game("1) 31: 8/5 6/5", f"{GALAXY}{limit} point match")
    assert (match.length, match.games[0].terms.jacoby) == (0, True)
    assert ["money play under the Jacoby rule" in warning for warning in match.warnings] == [True]


def test_other_files_of_those_lengths_are_matches():
    rows = "1) 31: 8/5 6/5"
    assert game(rows, "8 point match").length == 8
    assert game(rows, f"{GALAXY}7 point match").length == 7
    assert game(rows, f"{GALAXY}8 point match", "Ann : 1    Bob : 0").length == 8
    assert game(f"{rows}\nGame 2\nAnn : 0    Bob : 1", f"{GALAXY}8 point match").length == 8


@pytest.mark.parametrize("gap", ["", " " * 12])
def test_galaxy_repeats_the_rows_number_for_a_resignation(gap):
    match = game(
        f"  1) 33: 8/5(2) 6/3(2){gap}  1)  Losses 1 point{' ' * 40}Wins 1 point and the match", "1 point match"
    )
    assert (match.scores, match.rolls, match.warnings) == ((0, 1), 1, ())


NACK = "Illegal play (3;0;1;0;1;Ann;Bob;0;0;0;1;0;0;-2;-2;0;0;0;4;0;3;0;0;0;-4;4;0;0;0;-3;0;-4;0;0;0;2;2;0;6;5;)"


@pytest.mark.parametrize(
    "rows", [f"1) {' ' * 30}12: {NACK}\n2) 65: 24/13", f"1) 12: {NACK}   65: 24/13"], ids=["right", "left"]
)
def test_dailygammon_sets_nackgammon_up_with_an_illegal_play(rows):
    match = game(rows, "3 point match")
    assert (match.games[0].terms.variant, match.warnings, kinds(match)) == ("nackgammon", (), ["play"])
    assert match.games[0].actions[0].opening


DROPPED = "1) 31: 8/5 6/5                Doubles => 2\n2)  Drops\n"
BORNE_OFF = f"; Set Pos=-A----------------------b-/0\n1) 21: 1/0\n{' ' * 34}"


@pytest.mark.parametrize(
    ("rows", "winner", "complaint"),
    [
        (f"{DROPPED}      Wins 1 point", 1, "credits the player who drops"),
        (f"{DROPPED}Game 2\nAnn : 1     Bob : 0", 1, "credits the player who drops"),
        (f"{BORNE_OFF}Wins 1 point", 0, "credits the player who loses on the board"),
        (f"{DROPPED}{' ' * 34}Wins 2 points", 1, "The play wins 1, but the file gives 2"),
    ],
)
def test_a_result_that_contradicts_the_play_is_a_warning(rows, winner, complaint):
    match = game(rows, "5 point match")
    [warning] = match.warnings
    assert (match.games[0].result.winner, warning[:6], complaint in warning) == (winner, "Game 1", True)


@pytest.mark.parametrize(
    "rows",
    [
        "1) Ann : 0                    42: 8/4 6/4\n2) 31: 8/5 6/5",
        "1) Ann : 0                    Bob : 0\n2)                    42: 8/4 6/4\n3) 31: 8/5 6/5",
        "1)                            42: 8/4 6/4\n2) 31: 8/5 6/5        Bob : 0",
        "Game 1\n1)                    42: 8/4 6/4\n2) 31: 8/5 6/5",
        "3 point match\n1)             42: 8/4 6/4\n2) 31: 8/5 6/5",
    ],
)
def test_a_repeated_heading_is_left_out_with_a_warning(rows):
    match = game(rows, "3 point match")
    assert [(action.side, action.play) for action in match.games[0].actions if action.dice] == [
        (1, "8/4 6/4"),
        (0, "8/5 6/5"),
    ]
    assert ["heading is repeated" in warning for warning in match.warnings] == [True]


def test_an_illegal_play_is_a_warning_and_the_game_goes_on_from_it():
    match = changed("65: 24/13", "65: 24/14")
    assert match.warnings[0].startswith("Game 1, line 8: The play of 6-5: 24/14 is illegal")
    assert match.games[0].actions[-1].position.endswith("| 24 14 13x5 8x3 6x5")


def test_a_mark_for_a_hit_that_was_not_made_is_passed_over():
    assert changed("65: 24/13", "65: 24-18*-13") == CLEAN


def test_a_long_illegal_play_can_be_saved_and_read_again():
    match = game("1) 31: 13/11/10/9/8/7(4) 7/6/5/4/3/2(4) 6/5/4/3(4)")
    assert read_match(write_match(match, ".json").encode()) == match


def test_a_play_that_no_board_can_show_loses_only_the_rest_of_its_game():
    match = changed("65: 24/13", "65: 22/11")
    assert "line 8: 22/11 is illegal and cannot be made" in match.warnings[0]
    assert (match.rolls, match.scores, match.games[1]) == (CLEAN.rolls, CLEAN.scores, CLEAN.games[1])


@pytest.mark.parametrize("text", ["Cannot Move", "???", ""])
def test_no_play_is_invented(text):
    match = changed("65: 24/13", f"65: {text}")
    assert match.warnings[0].startswith("Game 1, line 8: 6-5 can be played, but no play is recorded")
    assert match.games[0].actions[2].after is None
    assert match.games[0].actions[-1].position.endswith("| 24x2 13x5 8x3 6x5")


def test_a_turn_that_is_left_out_is_a_warning():
    match = changed("21: 13/11 24/23", "")
    assert match.warnings == ("Game 2, line 16: The same player throws twice running.",)
    assert match.games[1].actions[-1].side == 0


def test_resigning_after_the_throw_is_ordinary():
    match = changed("55: 13/3(2)", "55: ????")
    assert (match.warnings, match.rolls, match.games[1].actions[-1].after) == ((), 7, None)


def test_an_unfinished_game_scores_nothing():
    match = game("1) 31: 8/5 6/5")
    assert (match.games[0].result, match.scores) == (None, (0, 0))


def test_a_hit_on_the_only_way_need_not_be_written():
    match = game("; Set Pos=-------ba----A------------/0\n1) 65: 13/2")
    assert (match.games[0].actions[0].play, match.warnings) == ("13/8*/2", ())


def test_a_beaver_leaves_the_cube_with_the_taker():
    match = game("1) 31: 8/5 6/5    Doubles => 2\n2) Beavers => 4    65: 24/13\n3) Doubles => 8    Drops")
    assert kinds(match) == ["play", "double", "beaver", "take-beaver", "play", "double", "drop"]
    assert (match.scores, match.warnings, match.games[0].terms.beaver) == ((4, 0), (), True)


def test_a_first_double_to_four_shows_an_automatic_double():
    match = game("1) 31: 8/5 6/5    Doubles => 4\n2) Drops")
    assert (match.games[0].actions[0].cube.value, match.scores, match.warnings) == (2, (0, 2), ())


@pytest.mark.parametrize(
    ("heading", "crawford"), [("3 point match", True), ('; [Crawford "Off"]\n3 point match', False)]
)
def test_the_crawford_game_has_no_cube_decisions(heading, crawford):
    match = game("1) 31: 8/5 6/5    65: 24/13", heading, "Ann : 2     Bob : 0")
    assert (match.games[0].crawford, "hold" in kinds(match)) == (crawford, not crawford)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("65: 24/13", "75: 24/12", "Line 8: A die shows 1 to 6"),
        ("65: 24/13", "65: 24/x", "Line 8: '24/x' is not a move"),
        ("2) 64:", "2) six four", "Line 9: 'six four 13/3' is not a throw"),
        (" Game 2", " 5 point match\n Game 1", "Line 12: A second match"),
        ("Club night", 'x"]\n; [Variation "Plakoto', "The variation 'Plakoto'"),
        ("Game", "Round", "No line begins a game"),
        (TRANSCRIPT, "", "empty"),
        ("3) 55: 13/3(2)", "3) 55: " + "13/8 " * 200, "Line 16: A line has at most 600"),
        (" Game 2", " Game 2\n" * 600, "at most 500 games"),
    ],
    ids=lambda text: text[:20],
)
def test_a_file_that_cannot_be_read_names_the_line_and_the_cause(old, new, complaint):
    with pytest.raises(BadInput, match=re.escape(complaint)):
        changed(old, new)


@settings(max_examples=120, deadline=None, derandomize=True)
@given(
    st.sampled_from(sorted(WRITERS)),
    st.floats(0, 1),
    st.integers(0, 12),
    st.text("0123456/:*() \n;[]abWB-", max_size=4),
)
def test_damage_gives_a_match_that_can_be_written_or_a_clear_error(suffix, where, cut, inserted):
    text = write_match(CLEAN, suffix)
    start = int(where * len(text))
    try:
        match = read_match((text[:start] + inserted + text[start + cut :]).encode())
    except BadInput:
        return
    assert read_match(write_match(match, ".json").encode()).games == match.games
