import json
import re
import subprocess
import tomllib
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest

from backroom.core.stakes import RakeSchedule
from backroom.games.cards import STANDARD_DECK
from backroom.games.poker.events import GameEnded, HandEnded
from backroom.study.poker.history import histories
from backroom.study.poker.phh import read_hand, read_tables, write_phh, write_phhs
from backroom.study.poker.phh_replay import Replayed, replay
from backroom.study.poker.pokerstars import StarsTable, distinct_names, write_stars
from tests.games.poker.scene import Scene

ROOT = Path(__file__).parents[3]
NAMES = {0: "North", 1: "East", 2: "South", 3: "West"}
NOON = datetime(2026, 1, 2, 12, tzinfo=UTC)

AS_WEST_SAW_IT = """\
PokerStars Hand #17673552000001: Hold'em No Limit ($0.50/$1 USD) - 2026/01/02 07:00:00 ET
Table 'abc' 6-max Seat #1 is the button
Seat 1: North ($20 in chips)
Seat 2: East ($100 in chips)
Seat 3: South ($100 in chips)
Seat 4: West ($100 in chips)
East: posts small blind $0.50
South: posts big blind $1
*** HOLE CARDS ***
Dealt to West [Ts Th]
West: folds
North: raises $19 to $20 and is all-in
East: calls $19.50
South: calls $19
*** FLOP *** [2c 7d 9h]
East: bets $5
South: calls $5
*** TURN *** [2c 7d 9h] [Js]
East: checks
South: checks
*** RIVER *** [2c 7d 9h Js] [3s]
East: checks
South: checks
*** SHOW DOWN ***
East: shows [Ks Kh] (Pair of kings)
South: mucks hand
North: shows [As Ah] (Pair of aces)
East collected $9.58 from side pot
North collected $57.42 from main pot
*** SUMMARY ***
Total pot $70 | Rake $3
Board [2c 7d 9h Js 3s]
Seat 1: North (button) showed [As Ah] and won ($57.42) with Pair of aces
Seat 2: East (small blind) showed [Ks Kh] and won ($9.58) with Pair of kings
Seat 3: South (big blind) mucked
Seat 4: West folded before Flop
"""


@pytest.fixture
def scene():
    table = Scene(2000, 10_000, 10_000, 10_000, rake=RakeSchedule()).deal("AsAh | KsKh | QsQh | TsTh")
    return table.play("fold", 2000, "call", "call", 500).check_down()


def seen(scene, viewer):
    return histories(scene.game.redact(event, viewer) for event in scene.events)


def stars(scene, history, names=NAMES):
    sittings = ((participant, participant, name) for participant, name in names.items())
    return write_stars(history, StarsTable("abc", 6, scene.state.options, distinct_names(sittings)), NOON)


def test_the_text_is_as_pokerstars_writes_it(scene):
    assert stars(scene, *seen(scene, 3)) == AS_WEST_SAW_IT


@pytest.mark.parametrize(("viewer", "own"), [(None, ""), (0, ""), (2, "Qs"), (3, "Ts")])
def test_an_export_holds_only_what_the_viewer_saw(scene, viewer, own):
    [history] = seen(scene, viewer)
    for text in (write_phh(history, NAMES), stars(scene, history)):
        assert "".join(card for card in ("Qs", "Ts") if card in text) == own


def test_a_session_replays_with_its_rake_posts_and_dead_blinds_and_without_a_void_hand(scene):
    scene.join(5).do(4, "post").do(2, "leave").deal().check_down().deal().fold_round().deal().close()
    played = seen(scene, 1)
    hands = read_tables(write_phhs(played, NAMES).encode())
    assert list(hands) == ["1", "2", "3"]
    assert hands["2"]["blinds_or_straddles"] == [100, -100, 0, 0]
    for each in hands.values():
        assert replay(read_hand(each)) == Replayed(tuple(each["finishing_stacks"]))


def test_a_name_stays_a_name(scene):
    names = {0: 'a"\\\n\x7f😀', 1: "x: folds\n*** RIVER ***", 2: "Twin", 3: "Twin"}
    [history] = seen(scene, 3)
    assert tomllib.loads(write_phh(history, names))["players"] == [names[n] for n in (1, 2, 3, 0)]
    lines = stars(scene, history, names).splitlines()
    assert len(lines) == len(AS_WEST_SAW_IT.splitlines())
    assert lines[6:8] == ["x folds RIVER: posts small blind $0.50", "Twin: posts big blind $1"]


def test_a_player_keeps_his_name_whoever_comes_and_goes():
    sittings = [(0, "a", "Ann"), (1, 1, "Bot"), (2, 2, "Bot"), (3, "b", "Bot 2"), (4, "a", "Ann"), (5, 5, "Bot")]
    names = distinct_names(sittings)
    assert list(names.values()) == ["Ann", "Bot", "Bot 2", "Bot 2 2", "Ann", "Bot 3"]
    assert distinct_names(sittings[:3]).items() <= names.items()


@pytest.fixture(scope="module", params=["ring", "sit-and-go"])
def session(request):
    """Up to 16 hands at random, as the first player saw them, and their text."""
    random, stack = Random(3), 1000 if request.param == "sit-and-go" else 10_000
    scene = Scene(*[stack] * 4, format=request.param, level_hands=2, starting_stack=20)
    while not scene.told(GameEnded) and len(scene.told(HandEnded)) < 16:
        scene.deal(board=" ".join(random.sample(STANDARD_DECK.cards, 5)))
        while scene.state.running:
            move = random.choice([each for each in scene.choices if each != "all-in"])
            scene.play(scene.span[0] if move == "raise" else move)
    played = seen(scene, 0)
    return request.param, played, "\n\n".join(stars(scene, each) for each in played)


def read_by_hhp(text):
    if not (ROOT / "node_modules/hhp").is_dir():
        pytest.skip("hhp is not installed; run npm install")
    script = "console.log(JSON.stringify(require('hhp').parseHands(require('fs').readFileSync(0, 'utf8'))))"
    done = subprocess.run(["node", "-e", script], input=text, cwd=ROOT, capture_output=True, text=True, check=True)
    read = json.loads(done.stdout)
    assert read["errors"] == []
    return read["parsedHands"]


def test_hhp_reads_every_line_of_play(session):
    kind, played, text = session
    for hand, history in zip(read_by_hhp(text), played, strict=True):
        info, deal = hand["info"], history.deal
        assert (info["gametype"], info["timezone"]) == ("cashgame" if kind == "ring" else "tournament", "ET")
        assert (info["bb"], hand["table"]["button"]) == (deal.terms.big_blind / 100, deal.positions.button + 1)
        stacks = {seat["player"]: round(100 * seat["chips"]) for seat in hand["seats"]}
        assert stacks == {NAMES[each.participant]: each.began for each in deal.entrants}
        acts = [act["type"] for street in ("preflop", "flop", "turn", "river") for act in hand[street]]
        assert [act for act in acts if act not in ("collect", "bet-returned")] == [act.move for act in deal.actions]


def test_pokerkit_plays_every_hand_to_the_same_stacks(session):
    _, played, text = session
    hands = pytest.importorskip("pokerkit").HandHistory.from_pokerstars(text, error_status=True)
    for hand, history in zip(hands, played, strict=True):
        ended = dict(zip(hand.players, list(hand)[-1].stacks, strict=True))
        ours = {NAMES[each.participant]: each.stack / 100 for each in history.deal.entrants}
        assert {name: float(stack) for name, stack in ended.items()} == pytest.approx(ours, abs=0.02)


def test_a_sit_and_go_is_a_tournament_with_its_places():
    scene = Scene(1000, 1000, format="sit-and-go").deal("AsAh | KsKh").play(7500, "call")
    text = stars(scene, *seen(scene, 0))
    assert re.search(r": Tournament #\d+, \$10\+\$0 USD Hold'em No Limit - Level I \(0.50/1\) - ", text)
    assert "North (75 in chips)" in text
    assert "East finished the tournament in 2nd place\nNorth wins the tournament and receives $20 - " in text
