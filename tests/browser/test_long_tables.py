"""A page takes the end of a long log, and the rest when it is asked."""

from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from backroom.core.prompts import Throw
from backroom.games.backgammon.variants import VARIANTS
from backroom.runtime.encoding import to_text
from tests.games.backgammon.scene import Scene
from tests.server.client import Client, first_choice

_NODES_THAT_DIFFER = """async (cases) => {
  const { StepGraph } = await import("/static/js/games/backgammon/packed-guide.js");
  const { readPosition } = await import("/static/js/games/backgammon/board/position.js");
  return JSON.parse(cases).flatMap(([{ route, men, turn, position }, packed, guide]) => {
    const [graph, trails] = [new StepGraph(packed), [[]]];
    const spelt = ({ steps, refused, choice }, reasons, position) =>
      JSON.stringify([steps, refused.map(([source, die, code]) => [source, die, reasons[code]]), choice, position]);
    return guide.nodes.filter((node, number) => {
      for (const edge of node.steps) trails[edge[4]] ??= [...trails[number], edge];
      const start = readPosition(position, men);
      const reached = number ? graph.positionAfter(start, route, turn, trails[number]) : start;
      const truth = spelt(node, guide.reasons, readPosition(node.position, men));
      return spelt(graph.nodes[number], graph.reasons, reached) !== truth;
    });
  });
}"""


def test_a_packed_guide_unpacks_to_the_documented_one_in_every_variant(visit):
    cases = []
    for key in VARIANTS:
        random, scene = Random(key), Scene(key, rounds=1, cube=False)
        while not scene.over and len(scene.events) < 140:
            if isinstance(scene.pending, Throw):
                scene.throw(random.randint(1, 6), random.randint(1, 6))
                continue
            game, seen = scene.game, (scene.state, scene.prompt.participant)
            if scene.prompt.guided and len(scene.choices) < 20 and random.random() < 0.4:
                cases.append((game.view(*seen).board, game.packed_guide(*seen), game.guide(*seen)))
            scene.act(random.choice(scene.choices))
    assert len(cases) > 100
    assert visit().page.evaluate(_NODES_THAT_DIFFER, to_text(cases)) == []


def play_on(room, visitor, table, events):
    with closing(Client(room)) as client:
        client.cookies.update({cookie["name"]: cookie["value"] for cookie in visitor.context.cookies()})
        while table["seq"] < events:
            action = first_choice(table) | {"command": str(table["seq"])}
            table = client.submit(table, action).json()
    return table


@pytest.mark.parametrize(
    ("game", "seats", "options", "first"),
    [
        ("chouette", 3, {"cube": False, "position": "6 4 | 6 5"}, "Game 1"),
        ("holdem", 3, {}, "Hand 1"),
        ("euchre", 4, {"target": 100, "stick_the_dealer": True}, "Deal 1"),
    ],
)
def test_earlier_moves_are_told_as_they_were_when_they_happened(visit, room, game, seats, options, first):
    ann = visit()
    table = play_on(room, ann, ann.create_table(game, ["me"] * seats, **options), 300)
    ann.go_to(table)
    whole = ann.page.locator("#moves li").all_text_contents()
    ann.leave()
    ann.go_to(play_on(room, ann, table, 560))
    lines = ann.page.locator("#moves li")
    tail = lines.all_text_contents()
    assert tail[0] == "Show earlier"
    assert first not in tail

    ann.page.get_by_role("button", name="Show earlier").click()
    expect(ann.page.get_by_role("button", name="Show earlier")).to_have_count(0)
    told = lines.all_text_contents()
    assert first in whole
    assert (told[: len(whole)], told[1 - len(tail) :]) == (whole, tail[1:])


def test_a_receipt_counts_a_buy_in_that_is_long_past(visit, room):
    ann = visit()
    table = ann.create_table("video-poker", ["me"], stakes=True)
    table = play_on(room, ann, table, 500)
    ann.go_to(table)
    ann.context.request.post(
        f"/api/tables/{table['id']}/actions", data={"command": "go", "prompt": table["extras"]["id"], "choice": "leave"}
    )
    expect(ann.page.locator("#receipt")).to_contain_text("You brought")
    assert ann.page.locator(".hand-list li").count() == len(ann.events("cards_drawn"))
