"""The page works out pots and stacks from the events, and must agree with the rules."""

import json
from random import Random

import msgspec

from backroom.bots.bot import random_bot
from backroom.core.events import Sitter
from backroom.core.local_table import LocalTable
from backroom.core.prompts import Answer, Ask
from backroom.games.poker import events
from backroom.games.poker.deal import Deal
from backroom.games.poker.pots import pots_of
from backroom.games.registry import GAMES

FOLLOW = """async (log) => {
  const { advance, EMPTY_SCENE } = await import("/static/js/games/poker/scene.js");
  let scene = EMPTY_SCENE;
  return JSON.parse(log).flatMap(event => {
    scene = advance(scene, event);
    if (event.type === "bets_gathered") return [scene.pots];
    return event.type === "pot_awarded" ? [scene.entrants.map(({ stack }) => stack)] : [];
  });
}"""


def random_hand(random):
    game, players = GAMES[random.choice(["holdem", "omaha-hi-lo"])], random.randint(2, 9)
    terms = {"ante": random.choice([0, 40]), "big_blind_ante": random.random() < 0.3, "rounds": 1}
    terms |= {"run_twice": True, "straddle": True}
    options = game.read_options({"betting": random.choice(["limit", "pot-limit"]), **terms})
    table = LocalTable(game, options, players, random)
    stacks = [random.choice([25, 130, 400, 900, 5000]) + random.randrange(9) for _ in range(players)]
    table.state = game.start(options, [Sitter(seat, seat, chips) for seat, chips in enumerate(stacks)])
    table.act(random.randrange(players), Answer("straddle"))
    while isinstance(pending := table.advance(), Ask):
        prompt = pending.prompts[0]
        table.act(prompt.participant, Answer("twice") if prompt.kind == "runs" else random_bot(None, prompt, random))
    return table.events[1:]


def test_the_pages_pots_and_stacks_are_those_of_the_rules(visit):
    random = Random(3)
    log, expected, deal = [event for _ in range(60) for event in random_hand(random)], [], None
    for event in log:
        deal = Deal.begin(event) if isinstance(event, events.HandStarted) else deal.evolve(event)
        if isinstance(event, events.BetsGathered):
            expected.append([pot.amount for pot in pots_of(deal)])
        elif isinstance(event, events.PotAwarded):
            expected.append([each.stack for each in deal.entrants])
    assert any(isinstance(event, events.PotAwarded) and event.pot >= 3 and event.run == 2 for event in log)
    page = visit().page
    page.goto("/rules")
    assert page.evaluate(FOLLOW, json.dumps(msgspec.to_builtins(log))) == expected
