"""A call to a table has room of its own on every page, and lies over nothing."""

import uuid

import pytest

from tests.browser.test_phones import PAGES
from tests.browser.visitor import DESKTOP, PHONE, PHONE_ON_ITS_SIDE
from tests.people import make_member
from tests.server.client import Client
from tests.study.backgammon.samples import TRANSCRIPT

CALL = ".call-card, #elsewhere:not([hidden])"
# With the page at its top and at its foot, since what is fixed to the window meets other things as it scrolls.
COVERED = """(selector) => {
  const box = (part) => part.getBoundingClientRect();
  const meet = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 0.5;
  const calls = [...document.querySelectorAll(selector)];
  const others = [...document.querySelectorAll("main, footer, a, button, input, select, h1, img")].filter(part =>
    part.checkVisibility() && !part.closest("dialog")
    && !calls.some(call => call.contains(part) || part.contains(call)));
  const faults = [];
  for (const top of [1e6, 0]) {
    scrollTo(0, top);
    for (const part of others.filter(part => calls.some(call => meet(box(call), box(part)))))
      faults.push(`covers ${part.outerHTML.slice(0, 60)}`);
  }
  if (calls.some(call => box(call).top < 0 || box(call).bottom > innerHeight || box(call).right > innerWidth))
    faults.push("out of view");
  return faults;
}"""
FILL_THE_WINDOW = ("/reviews/", "/analysis", "/learn/course", "/learn/cube")


@pytest.mark.usefixtures("warm_study")
def test_a_call_covers_nothing_on_any_page(visit, room):
    ann, (player, token) = visit(), make_member(room.db, f"Olga {uuid.uuid4().hex[:6]}", operator=True)
    ann.context.add_cookies([{"name": room.cookie_name, "value": token, "url": room.url}])
    page, api = ann.page, ann.context.request
    review = api.post("/api/reviews", data=TRANSCRIPT).json()["id"]
    tournament = api.post("/api/tournaments", data={"title": "Night", "game": "standard"}).json()["id"]
    season = api.post("/api/seasons", data={"title": "Winter"}).json()["id"]
    table, poker = ann.create_table()["id"], ann.create_table("holdem")["id"]
    Client(room, "W" * 40).ask("POST", "/api/lobby/challenges", game="standard", player=player)
    more = f"""/reviews/{review} /study/season /study/matches /study/search /study/decks /learn/course /learn/cube?q=3
        /tournaments/{tournament} /seasons/{season} /players/{player} /admin /video-poker/practice /tables/{table}
        /tables/{table}/check /tables/{poker}/hands /tables/{poker}/review /nowhere"""
    faults = []
    for address in (*PAGES.split(), *more.split()):
        if address == "/lobby":  # which lists them itself
            continue
        page.goto(address)
        page.wait_for_selector(CALL)
        for size in (PHONE, PHONE_ON_ITS_SIDE, DESKTOP):
            ann.resize(size)
            faults += [f"{address} at {size}: {fault}" for fault in page.evaluate(COVERED, CALL)]
        if address.startswith(FILL_THE_WINDOW):
            page.wait_for_function("() => document.documentElement.scrollHeight <= innerHeight")
    assert faults == []
