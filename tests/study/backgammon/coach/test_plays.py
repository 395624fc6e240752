import pytest

from backroom.engine.backgammon.answers import Chances
from backroom.engine.backgammon.stakes import Stakes
from backroom.games.backgammon.notation import read_play, write_play
from backroom.games.backgammon.plays import Stage, legal_plays
from backroom.games.backgammon.position import Position
from backroom.games.backgammon.variants import Rules
from backroom.study.backgammon.advice import Candidate, arrows_of
from backroom.study.backgammon.coach import remark_on_naming, remark_on_play
from backroom.study.backgammon.coach.wording import without_repeats

START = "24x2 13x5 8x3 6x5 | 24x2 13x5 8x3 6x5"
MONEY = Stakes()
EVEN = Chances(0.5, 0.1, 0.0, 0.1, 0.0)


def as_candidate(rules, position, stage, text, chances=EVEN, name=None):
    play = read_play(text, legal_plays(rules, position, stage))
    return Candidate(name or write_play(play.steps), arrows_of(play.steps), str(play.after), 0.0, chances, 0)


def remark(text, dice, made, best, variant="standard", best_chances=EVEN, stakes=MONEY):
    rules = Rules(variant)
    position, stage = Position.parse(text, rules.variant), Stage.thrown(*divmod(dice, 10))
    plays = as_candidate(rules, position, stage, made), as_candidate(rules, position, stage, best, best_chances)
    return remark_on_play(rules, position, stage, *plays, stakes).text


# For each idea: the position, the dice, the play made, the better play, and words that the remark must have.
# fmt: off
CASES = {
    "free the back men early": (
        "24x2 13x5 8x3 6x5 | 24x2 13x3 8x3 6x5 5x2", 65, "13/7 13/8", "24/13", "Free the back men early"),
    "take no needless risk": (
        "13x3 9 8x3 6x4 5x2 4x2 | 24x2 8x3 6x5 5x2", 43, "13/6", "9/5 8/5", "against 2). Take no risk"),
    "make the 5-point": (START, 31, "24/20", "8/5 6/5", "makes your 5-point. No point is worth more"),
    "then the bar point": (START, 61, "24/23 24/18", "13/7 8/7", "13/7 8/7 makes your bar point"),
    "then the opponent's 5-point": (
        "24 23 13x5 8x3 6x5 | 24x2 13x5 8x3 6x5", 43, "24/21 13/9", "24/20 23/20", "driven into a back game"),
    "stack no point six high": (START, 43, "13/6", "13/9 13/10", "avoids piling six men on your 6-point"),
    "bury no men": (START, 64, "8/2 6/2", "24/18 13/9", "avoids burying two men on your 2-point"),
    "bury fewer, where one must go": (
        "13x3 11 8 7x5 6x5 | 22x2 13x2 10 8 7 6x2 5x2 4x2 3x2", 64, "8/2 6/2", "11/7 8/2", "buries one man fewer"),
    "think twice before a loose hit": (
        "21x2 13x2 9x2 8x2 6x3 5x2 3x2 | 24 13x2 8x2 7x2 6x4 3x2 2 1", 32, "6/1*", "13/11 13/10",
        "(11 of 36 rolls hit back)"),
    "count both of two loose hits": (
        "24x2 13x5 8x3 6x5 | 24 23 13x4 8x4 6x5", 65, "8/2* 6/1*", "24/13", "(20 of 36 rolls hit back)"),
    "leave a blot when a hit costs him more": (
        "20x2 16 9x2 8x3 6x3 5x2 4x2 | 18x2 13x2 7x2 6x4 4x2 2 1x2", 43, "16/9", "8/4 6/3",
        "with one blot in his own board he has much to lose"),
    "close the home board": (
        "18x2 13x2 9x2 6x3 5x3 4x3 | 13x2 8x4 6x4 5x3 4x2", 61, "9/2", "9/3 4/3", "Close your board: with four points"),
    "a forced blot seven away": (
        "13 6x4 5x4 4x3 3x3 | 23x2 6x5 5x4 4x4", 42, "13/7", "13/9 6/4",
        "7 away instead of 5 (4 rolls hit, against 11)"),
    "or one away": (
        "13 6x4 5x4 4x3 3x3 | 18x2 6x5 5x4 4x4", 41, "13/12 6/2", "13/8",
        "1 away instead of 5 (11 rolls hit, against 15)"),
    "where it is easy to cover": (
        "13x4 8x3 6x4 5 4x3 | 24x2 13x5 8x3 6x5", 32, "13/8", "13/10 13/11", "can cover the blot on your 5-point"),
    "spread builders against the bar": (
        "13x5 8x4 6x4 4x2 | bar 24 13x5 8x3 6x5", 32, "13/8", "13/10 13/11", "from four points, against two. Spread"),
    "know the race": (
        "18x2 9 8 6x3 5x3 4x3 3x2 | 8x2 6x4 5x4 4x3 3x2", 43, "18/14 18/15", "9/5 8/5", "you trail by 19 pips"),
    "behind, clear the 6-point": ("6x2 5x2 4x2 | 3x2 2x2 1x2", 21, "5/3 4/3", "6/4 6/5", "clear the 6-point"),
    "distrust offered blots": (
        "20 14x2 13x5 8x2 6x3 1x2 | 20x3 14 13x3 8x3 6x3 4x2", 52, "13/11*/6", "20/13", "Be wary of an offered blot"),
    "hold the ace point": (
        "24x2 13 6x3 5x3 4x3 3x3 | 7x2 5x4 4x3 3x3 2x3", 53, "24/16", "13/5", "still hit a late shot"),
    "and split when a gap opens": (
        "24x2 13 6x3 5x3 4x3 3x3 | 6x3 5x4 4x4 3x4", 21, "13/10", "24/23 13/11", "splits to the opponent's 2-point"),
    "cross a quarter with each die": (
        "11 9 6x5 5x4 4x2 3x2 | 10 8 6x5 5x4 4x2 3x2", 53, "11/3", "11/6 9/6", "into the next quarter"),
    "open the high points first": (
        "6x2 5x4 4x4 3x3 2x2 | 24x2 7 6x3 5x3 4x2 3x2 2x2", 21, "5/3 4/3", "6/4 6/5", "clears your 6-point"),
    "and keep them even": (
        "6x3 5x4 4x4 3x2 2x2 | 24x2 7 6x3 5x3 4x2 3x2 2x2", 21, "4/2 4/3", "6/3", "keeps an even number"),
    "take men off": ("6x3 5x3 3x3 2x3 1x3 | 6x5 5x5 4x5", 21, "6/3", "2/off 1/off", "bears off two men, against none"),
    "fill gaps": ("6x3 5x3 2x3 | 6x5 5x5 4x5", 43, "6/2 5/2", "6/3 6/2", "leaves no gap on your 3-point"),
    "the running game": (
        "16x2 9 8 6x3 5x3 4x3 3x2 | 13x2 11x3 10x3 8x3 6x4", 65, "9/3 8/3", "16/10 16/11", "make it a running game"),
    "the blocking game": (
        "16 15 13x2 10 9 7x2 6x5 5x2 | 24x2 23 13x2 8x2 7x2 6x3 5x2 2", 11, "16/15 10/7", "6/4(2)",
        "builds four points in a row, with three enemy men behind them"),
    "the back game": (
        "24x3 22x2 13x2 8x3 6x3 5x2 | 8x3 7x3 6x3 5x3 4x3", 61, "22/15", "13/7 8/7", "this is a back game"),
    "hit": ("24x2 13x5 8x3 6x5 | 24 14 13x5 8x3 6x5", 42, "8/4 6/4", "24/20 13/11*", "sets the opponent back 11 pips"),
}
VARIANT_CASES = {
    "greek": ("24x11 23 21x2 18 | 24x11 20x2 19 18", 44, "24/20(3) 23/19", "23/7*", "pins the man on your 7-point"),
    "plakoto": ("24x2 18x7 14x6 | 24x9 10x2 5x2 4x2", 41, "24/23 18/14", "18/14 14/13", "the mother"),
    "turkish": (
        "24x9 21 20 19 18 17 5 | 24x5 23 22x2 21 20 18x2 14 11 10", 53, "24/21 18/13", "24/16",
        "six points in a row"),
    "dutch": ("20x7 19x7 10 | 24x7 23x7 22", 41, "20/16 20/19", "10/5", "earns the right to hit"),
    "acey-deucey": (
        "waitx9 13x2 8x2 6x2 | waitx9 13x2 8x2 6x2", 53, "8/3 8/5", "13/8 13/10", "Be cautious and play the odds"),
    "russian": (
        "waitx2 23x3 22x6 21x2 18x2 | 24x2 20x2 19 13 5 4x2 3 2x2 1x3", 32, "21/19* 21/18", "23/21 22/19*",
        "holds three points of the entry table, against two"),
}
# fmt: on


@pytest.mark.parametrize("idea", CASES)
def test_each_idea_is_named_where_the_board_shows_it(idea):
    *case, words = CASES[idea]
    assert words in remark(*case)


@pytest.mark.parametrize("variant", VARIANT_CASES)
def test_a_variant_has_ideas_of_its_own(variant):
    *case, words = VARIANT_CASES[variant]
    assert words in remark(*case, variant)


@pytest.mark.parametrize("idea", CASES)
def test_the_words_are_not_said_of_the_play_that_lacks_the_merit(idea):
    position, dice, made, best, words = CASES[idea]
    assert words not in remark(position, dice, best, made)


def test_it_is_silent_when_nothing_counted_favours_the_best_play():
    assert remark("13 6x4 5x4 4x3 3x3 | 24x2 6x5 5x4 4x4", 21, "13/10", "6/4 5/4") == ""
    assert remark(START, 31, "8/5 6/5", "8/5 6/5") == ""


def test_a_gammon_explains_a_play_that_wins_no_more_games():
    greedy = Chances(0.49, 0.2, 0.0, 0.1, 0.0)
    said = remark("13 6x4 5x4 4x3 3x3 | 24x2 6x5 5x4 4x4", 21, "13/10", "6/4 5/4", best_chances=greedy)
    assert said == "6/4 5/4 wins a gammon 20% of the time, against 10%."


def test_no_shots_are_counted_while_the_mover_still_has_a_stage_to_play():
    position = "13x3 9 8x3 6x4 5x2 4x2 | 24x2 13x5 8x3 6x5"
    assert "against" in remark(position, 21, "13/11 9/8", "9/6")
    assert "roll" not in remark(position, 21, "13/11 9/8", "9/6", "european")


def test_a_doublet_that_cannot_be_played_out_forfeits_the_turn():
    rules = Rules("acey-deucey")
    position = Position.parse("waitx14 22 | waitx11 6x2 9x2", rules.variant)
    sixes = Candidate("6-6", (), str(position), 0.0, EVEN, 0)
    fours = as_candidate(rules, position, Stage.doublet("named", 4), "bar/21(4)", name="4-4")
    assert remark_on_naming(rules, position, sixes, fours).text.startswith("4-4 can be played in full and 6-6 cannot")


@pytest.mark.parametrize(
    ("stakes", "counts"),
    [(MONEY, True), (Stakes(away=(2, 1)), True), (Stakes(away=(1, 2)), False), (Stakes(jacoby=True), False)],
)
def test_a_gammon_is_a_reason_only_where_it_counts(stakes, counts):
    gammonish = Chances(0.5, 0.3, 0.0, 0.1, 0.0)
    said = remark("6x5 5x5 | 6x5 5x5", 21, "6/3", "6/4 5/4", best_chances=gammonish, stakes=stakes)
    assert ("gammon" in said) == counts


def test_two_men_who_leave_are_not_the_last_man():
    said = remark("22 21 8x4 6x5 5x4 | 24x2 13x5 8x3 6x5", 65, "22/16 8/3", "22/16 21/16")
    assert "clears your last two men from his board" in said


def test_an_anchor_that_is_not_held_cannot_be_given_up():
    said = remark("24 23 13x5 8x3 6x5 | 24x2 16 13x4 8x3 6x5", 43, "13/9* 24/21", "24/20 23/20")
    assert "passes up the hit to make the opponent's 5-point" in said
    assert "your anchor" not in said


def test_a_maxim_is_told_once_but_its_figures_every_time():
    told = set()
    remarks = [
        "8/5 is safe. Take no risk.",
        "9/5 is safe. Take no risk.",
        *["6/1 is even. Look ahead: only 3 rolls blot."] * 2,
    ]
    assert [without_repeats(each, told) for each in remarks] == [
        "8/5 is safe. Take no risk.",
        "9/5 is safe.",
        "6/1 is even. Look ahead: only 3 rolls blot.",
        "6/1 is even. Only 3 rolls blot.",
    ]
