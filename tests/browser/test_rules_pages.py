"""Every game has rules, and their diagrams are true."""

from html.parser import HTMLParser

import httpx
import pytest

from backroom.games.backgammon.board.state import Board
from backroom.games.backgammon.position import BAR, OFF, WAIT, Position
from backroom.games.backgammon.terms import Terms
from backroom.games.backgammon.variants import VARIANTS
from backroom.web.game_groups import ENTRIES
from tests.games.backgammon import naive
from tests.games.backgammon.test_naive import armies

PLACES = {"bar": BAR, "wait": WAIT, "off": OFF}


class Diagrams(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        if "data-position" in (data := dict(attributes)):
            self.found.append(data)


@pytest.fixture(scope="module")
def client(room):
    with httpx.Client(base_url=room.url, trust_env=False) as client:
        yield client


def test_every_game_is_in_a_group(client):
    assert {game["key"] for game in client.get("/api/games").json()} == set(ENTRIES)


def test_a_game_that_we_do_not_play_has_no_rules(client):
    assert client.get("/rules/shared").status_code == 404


@pytest.mark.parametrize(
    "address", ["/", *(f"/rules/{key}" for key in (*VARIANTS, "tavli", "chouette", "partnership"))]
)
def test_each_diagram_shows_a_possible_position_and_legal_steps(client, address):
    diagrams = Diagrams(client.get(address).raise_for_status().text).found
    assert diagrams
    for diagram in diagrams:
        terms = Terms(diagram["data-variant"])
        position = Position.parse(diagram["data-position"], terms.rules.variant)
        now = armies(Board(terms, str(position), (0, 1)), 0)
        for text in diagram["data-play"].split():
            source, target = (PLACES[word] if word in PLACES else int(word) for word in text.split("/"))
            dice = [die for die in map(int, diagram["data-dice"]) if max(min(source, WAIT) - die, OFF) == target]
            legal = [after for die in dice if source in now[0].men and (after := naive.step(terms, *now, source, die))]
            assert legal, f"{text} in {diagram['data-position']}"
            now = legal[0]
