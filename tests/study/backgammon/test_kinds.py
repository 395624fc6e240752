"""The positions are from the engine's games against itself. They are model-labelled: no player has checked them."""

import pytest

from backroom.games.backgammon.position import Position
from backroom.games.backgammon.variants import Rules
from backroom.study.backgammon.kinds import KIND_NAMES, kind_of

LABELLED = {
    "middle-game": [
        "23 13x4 8x3 6x4 5x2 2 | 21x2 13x2 8x2 7x2 6x2 5 4x2 3x2",
        "24x3 13x2 7x2 6x3 5x3 3x2 | 24x2 13x3 8x3 6x3 5x3 3",
        "bar 24 13x4 8x2 7x2 6x4 4 | 24 22 13x4 9 7x2 6x3 5x2 2",
        "24 22 9 8x2 7x4 6x3 4x2 1 | 23 14 13x2 9x2 8x2 7x2 6x3 5x2",
    ],
    "blitz": [
        "barx2 13x4 8x2 6x4 5x3 | 21x2 13 10x2 8x2 6x2 5x2 3x2 1x2",
        "24 13x2 11 8x2 6x4 5x2 4 3x2 | barx2 18x2 13x3 8x4 6x4",
        "7 6x2 5x3 4x2 3x5 1x2 | barx3 7 6x2 5x3 3x2 2x2 1x2",
    ],
    "prime-against-prime": [
        "bar 13 8x3 7x2 6x3 5x3 4x2 | 22x2 8x2 6x2 5x2 4x3 3x3 1",
        "24x2 11 8x2 7x3 6x3 5x2 4x2 | 22 7x3 6x3 5x4 4x2 2x2",
        "bar 23 11 10 7x2 6x2 5x2 4x2 3x2 1 | 23x2 8x2 7x3 6x2 5x3 4x2 3",
    ],
    "holding-game": [
        "8x2 6x2 4x4 3x4 2 1x2 | 20x2 8 6x2 5x2 4x3 3x2 2x2 1",
        "21x3 13x2 9x2 8x2 6x2 4x2 2x2 | 13 8x2 7x2 6x4 5x2 3x2 2x2",
        "22x2 13x2 12x2 8x3 6x4 1x2 | 20x2 10x2 8 6x2 5x2 4x2 2x2 1x2",
        "24x2 15 4x2 3x3 2x2 1x5 | 5x3 4x2 3x4 2x3",
    ],
    "back-game": [
        "23x2 20x3 6x3 4x3 3x2 2x2 | 13 8x3 7x2 6x4 4x3 3x2",
        "10 7x2 6x2 5x4 4x3 2x3 | 24x2 22x2 12 6x2 5x2 4x2 2x2 1x2",
    ],
    "containment": [
        "20 17 10 8x2 7 6x3 5x2 4x2 3x2 | bar 3x4 2x4 1x6",
        "24 20 12 7 5x2 4x2 3x2 2x2 1x3 | bar 6x2 4x5 2x4",
        "15 2x4 | 21 6x2 5x3 4x2 3x2 2x2 1x3",
        "6x3 5x3 4x3 3x2 2x2 1x2 | bar 2x4",
    ],
    "race": ["12 10 6x2 5x2 4x2 3x3 2x2 1x2 | 11x2 6x2 5 4x2 3x2 1x6"],
    "bear-off": [
        "3 2 1x4 | 5x2 4x2 3 2 1",
        "3x3 2x6 1x4 | 21x2 17 16 13 9 6x2 5x2 4x5",
        "23 14 6x2 5x3 4x2 3x2 2 1x3 | 4x3 3x4 1x4",
    ],
}


def test_positions_are_of_the_kinds_that_a_reader_gave_them():
    found = {text: kind_of(Rules(), Position.parse(text)) for texts in LABELLED.values() for text in texts}
    assert found == {text: kind for kind, texts in LABELLED.items() for text in texts}
    assert {"opening", *LABELLED} == set(KIND_NAMES)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("bar 24 13x4 9 8x3 6x5 | 24x2 13x5 8x2 6x4 2x2", "opening"),
        ("barx3 13x5 8x2 6x2 5x2 1 | 21 18 13x3 11x2 8x3 6x2 3 2x2", "blitz"),
    ],
)
def test_only_a_blitz_ends_the_opening_early(text, kind):
    assert kind_of(Rules(), Position.parse(text), is_early=True) == kind
