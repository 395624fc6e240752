from random import Random

import pytest

from backroom.core.errors import BadInput
from backroom.games.poker.range_notation import LONGEST_RANGE, read_range
from backroom.games.poker.starting_hands import BEST_FIRST, CLASSES, HANDS


def hands_in(text):
    return {"".join(hand): weight for hand, weight in zip(HANDS, read_range(text), strict=True) if weight}


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("QQ+, AKs, A5s-A2s", "QQ KK AA AKs A5s A4s A3s A2s"),
        ("qq+ aks;A2S – A5S\n", "QQ KK AA AKs A5s A4s A3s A2s"),
        ("{ 44-, KA, 1010, A10o }", "44 33 22 AKs AKo TT ATo"),
        ("KTs+, QJ, A3o-, AK+", "KTs KJs KQs QJs QJo A3o A2o AKs AKo"),
        ("66-88, T9s-76s, J9o-T8o", "66 77 88 T9s 98s 87s 76s J9o T8o"),
        ("pairs !99- ! AA", "TT JJ QQ KK"),
        ("top 2.5 %", "AA KK QQ JJ TT AKs"),
        ("1-2%", "QQ JJ"),
    ],
)
def test_the_usual_spellings(text, classes):
    assert read_range(text).nonzero()[0].tolist() == sorted(n for name in classes.split() for n in CLASSES[name])


@pytest.mark.parametrize(
    ("text", "count"),
    [("random", 1326), ("any two", 1326), ("100%", 1326), ("Ax", 198), ("Axs", 48), ("Ah", 51), ("broadway", 190)],
)
def test_how_many_hands_a_word_stands_for(text, count):
    assert read_range(text).sum() == count


def test_the_best_15_per_cent_is_what_other_calculators_mean_by_it():
    assert hands_in("15%") == hands_in("77+, A7s+, K9s+, QTs+, JTs, ATo+, KTo+, QJo")
    assert sorted(BEST_FIRST) == sorted(CLASSES)


def test_single_hands_and_weights():
    assert hands_in("Kh Ah, 10♦9♦:25%, AKss : .5") == {"AhKh": 1, "Td9d": 0.25, "AsKs": 0.5}
    assert hands_in("[50]AKs, QQ[/50], AhKh") == hands_in("AKs:0.5 QQ:0.5 AhKh:1")


def test_pokerkit_reads_the_same_hands():
    pokerkit = pytest.importorskip("pokerkit")
    for text in ("22+", "A2s+ K9o+ Q8+", "99-44;T9s-54s", "KJo-75o, J8-96", "AsKd 72"):
        assert set(map(frozenset, ((hand[:2], hand[2:]) for hand in hands_in(text)))) == {
            frozenset(map(repr, hand)) for hand in pokerkit.parse_range(text)
        }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("QQ+, AKz, 15%", "'AKz' cannot be part of a range. Write"),
        ("JJ, AAs", "'AAs' .* pair is neither"),
        ("A5s-K2s", "'A5s-K2s' .* same top card"),
        ("AA-A2", "'AA-A2' .* same top card"),
        ("A5s-A2o", "'A5s-A2o' .* both be suited"),
        ("22+ 76s+", r"'76s\+' .* 76s alone, or 76s-AKs"),
        ("150%", "'150%' .* only 100%"),
        ("0.1%", "too narrow"),
        ("AA, AKs:50", "'AKs:50' .* weight is from 0 to 1"),
        ("KK, AhAh", "'AhAh' .* ace of hearts is given twice"),
        ("Ah Kh Qs Qd", "'Ah Kh Qs Qd' is not one hand"),
        ("[50]AKs", r"'\[50\]AKs'"),
        ("AA !AA", "has no hand"),
        (" , ", "has no hand"),
        ("AA," * LONGEST_RANGE, "at most 20,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_range_names_the_part_at_fault(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_range(text)


def test_any_text_is_read_or_refused():
    random, read = Random(1), 0
    for _ in range(3000):
        try:
            weights = read_range("".join(random.choices("AAKK9522100sohx+-%:.,! []/İ٣", k=random.randint(1, 7))))
        except BadInput:
            continue
        read += 0 < weights.max() <= 1
    assert read > 50
