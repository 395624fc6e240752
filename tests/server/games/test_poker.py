import re
import tomllib
from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import pytest
from pokerkit import HandHistory

from backroom.games.cards import STANDARD_DECK
from backroom.games.poker.odds.strength import CATEGORY_SHIFT, STRAIGHT_FLUSH, high_of, mask_of
from backroom.server.games.poker import SEVEN_CARD_COUNTS
from tests.server.games.poker_play import check_down, choose, seat


def export(client, table, name):
    return client.get(f"/api/tables/{table['id']}/poker/{name}")


def test_exports_replay_to_the_tables_result_and_name_the_players_own_cards(ann, ben):
    table = seat([ann, ben], rounds=3)
    held = ann.look(table, "/events")
    cards = next(event["cards"] for event in held if event["type"] == "hole_cards_dealt")
    assert export(ann, table, "hands/1.phh").status_code == 404  # it is still being played
    choose(ann, table, "fold")
    table = check_down([ann, ben], table)

    first = export(ann, table, "hands/1.phh")
    assert "attachment" in first.headers["content-disposition"]
    assert {f"d dh p2 {''.join(cards)}", "d dh p1 ????"} <= set(tomllib.loads(first.text)["actions"])
    *_, last = HandHistory.loads_all(export(ann, table, "hands.phhs").text)
    *_, end = last
    gains = dict(zip(last.players, (stack - 10_000 for stack in end.stacks), strict=True))
    assert [gains["Ann"], gains["Ben"]] == table["result"]["scores"]

    text = export(ann, table, "hands.txt").text
    assert text.count("PokerStars Hand #") == text.count("Dealt to Ann") == 3
    assert table["id"] not in text + first.headers["content-disposition"]
    assert export(ann, table, "hands.txt?through=2").text.count("PokerStars Hand #") == 2
    assert export(ann, table, "hands/2.txt").text in text


def test_what_cannot_be_exported_is_refused(ann, ben, stranger):
    private = seat([ann, ben], private=True)
    choose(ann, private, "fold")
    asked = [(ann, "hands/1.txt"), (stranger, "hands/1.txt"), (ann, "hands/0.txt"), (ann, "hands/1.csv")]
    assert [export(client, private, name).status_code for client, name in asked] == [200, 403, 404, 422]
    assert export(ann, ann.open_table("me", "open"), "hands.txt").json()["detail"] == "This is not a poker table."
    assert export(ann, ann.open_table("me", "open", game="holdem"), "hands.txt").status_code == 404


def test_equity_counts_the_outs_and_names_the_hands(nobody):
    found = nobody.ask("POST", "/api/poker/equity", hands=["A♥K♥", "qs, qd"], board="10h 7h 2c 3s", dead="9h")
    assert (found["exact"], found["boards"]) == (True, 43)
    assert found["hands"][0]["equity"] == pytest.approx((8 + 6) / 43)  # hearts, aces and kings
    assert [hand["holding"] for hand in found["hands"]] == ["Ace high", "Pair of queens"]


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"hands": ["AhKh", "Ah"]}, "ace of hearts is given twice"),
        ({"hands": ["AhKh", "QQ+, AKx"]}, "Hand 2: 'AKx' cannot be part of a range"),
        ({"hands": ["AhKhQh", ""]}, "has 2 cards, not 3"),
        ({"hands": ["", ""], "board": "2c"}, "0, 3, 4 or 5"),
        ({"hands": [""] * 10}, "length <= 9"),
        ({"hands": ["", ""], "game": "stud"}, "stud"),
    ],
)
def test_a_bad_question_about_equity_is_refused_with_its_cause(nobody, question, cause):
    answer = nobody.post("/api/poker/equity", json=question)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


def test_a_range_is_laid_out_by_class_and_each_cell_spells_its_own_hands(nobody):
    cells = nobody.ask("POST", "/api/poker/range", range="KK+, AhKh, AsKs:0.5, 72o:25%")["cells"]
    assert {name: (cell["share"], cell["text"]) for name, cell in cells.items()} == {
        "AA": (1, "AA"),
        "KK": (1, "KK"),
        "AKs": (0.375, "AsKs:0.5, AhKh"),
        "72o": (0.25, "72o:0.25"),
    }


def test_the_page_of_ranks_gives_the_counts(nobody):
    counts = re.findall(r"% · ([\d,]+)", nobody.get("/poker/hands").text)
    assert " ".join(counts[::2]) == "4 36 624 3,744 5,108 10,200 54,912 123,552 1,098,240 1,302,540"


@pytest.mark.parametrize("game", ["holdem", "omaha", "omaha-hi-lo"])
def test_no_example_in_the_rules_has_a_card_twice(nobody, game):
    page = nobody.get(f"/rules/{game}").raise_for_status().text
    examples = [re.findall(r'data-cards="(.*?)"', section) for section in page.split("<section>")]
    dealt = [" ".join(rows).replace("??", "").split() for rows in examples if rows]
    assert len(dealt) >= 2
    assert all(len(cards) == len(set(cards)) for cards in dealt)


def test_the_counts_of_seven_cards_are_those_that_ranking_them_gives():
    royal = high_of(mask_of(["Ac", "Kc", "Qc", "Jc", "Tc"]))

    def rank_of(cards):
        strength = high_of(mask_of(STANDARD_DECK.cards_at(cards)))
        return 0 if strength == royal else 1 + STRAIGHT_FLUSH - (strength >> CATEGORY_SHIFT)

    counts, unsuited = Counter(), {}
    for ranks in combinations_with_replacement(range(13), 7):  # as if no five had one suit
        if ways := prod(comb(4, times) for times in Counter(ranks).values()):
            unsuited[ranks] = rank_of(4 * rank + place % 4 for place, rank in enumerate(ranks))
            counts[unsuited[ranks]] += ways
    for size in (5, 6, 7):
        for suited in combinations(range(13), size):
            flush = rank_of(4 * rank for rank in suited)
            for others in combinations_with_replacement(range(13), 7 - size):
                ways = 4 * (3 if len(set(others)) < len(others) else 3 ** len(others))
                counts[unsuited[tuple(sorted(suited + others))]] -= ways
                counts[flush] += ways
    assert tuple(counts[rank] for rank in range(10)) == SEVEN_CARD_COUNTS


def test_the_time_to_buy_in_again_begins_when_the_run_out_has_been_watched(ann, ben):
    table = seat([ann, ben], action_seconds=30)
    choose(ann, table, "raise", 10_000)
    deadlines = choose(ben, table, "call")["deadlines"]
    to_watch = 2 + 4 * (3 + 1)  # two hands, three streets and a pot
    assert {each["seconds"] - to_watch for each in deadlines} in ({20, 30}, {20})  # the second if they split it
