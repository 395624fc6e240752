"""Every page suits every screen, and everybody."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.visitor import DESKTOP, PHONE, PHONE_ON_ITS_SIDE

FRAME = (
    """() => ["board", "players", "primary"].map(id => document.getElementById(id).getBoundingClientRect().toJSON())"""
)
OFF_SCREEN = """() => [...document.querySelectorAll("#board, .player, .dock button, .table-tools > *")].filter(part => {
  const box = part.getBoundingClientRect();
  return box.left < 0 || box.top < 0 || box.right > innerWidth + 0.5 || box.bottom > innerHeight + 0.5;
}).map(part => part.outerHTML.slice(0, 80))"""
SCROLLS = "document.documentElement.scrollWidth > innerWidth || document.documentElement.scrollHeight > innerHeight"


@pytest.mark.parametrize(("game", "players"), [("standard", 2), ("chouette", 8), ("partnership", 6)])
def test_nothing_scrolls_or_jumps_during_play(visit, game, players):
    ann = visit()
    ann.open_table(game, ["me", *["bot:beginner"] * (players - 1)], name="W" * 40, advice_seconds=60)
    frames = {}
    for _ in range(3):
        wanted = ann.wanted()
        for size in (DESKTOP, PHONE, PHONE_ON_ITS_SIDE):
            ann.resize(size)
            board, *_ = frame = ann.page.evaluate(FRAME)
            assert frames.setdefault(size, frame) == frame
            assert board["width"] * board["height"] > 0.55 * size[0] * size[1]
            assert ann.page.evaluate(OFF_SCREEN) == []
            assert not ann.page.evaluate(SCROLLS)
        ann.answer(wanted)


def serious_faults(visitor):
    visitor.page.emulate_media(reduced_motion="reduce")  # or a dialog is judged while it fades in
    violations = Axe().run(visitor.page).response["violations"]
    serious = (each for each in violations if each["impact"] in ("serious", "critical"))
    return [(each["id"], [node["html"][:120] for node in each["nodes"]]) for each in serious]


@pytest.mark.parametrize(("scheme", "size"), [("light", DESKTOP), ("dark", PHONE)], ids=["light", "dark"])
def test_axe_finds_nothing_serious(visit, scheme, size):
    ann = visit(scheme=scheme, size=size)
    ann.open_table(seats=["me", "open"])
    assert serious_faults(ann) == []

    for game, players in (("standard", 2), ("chouette", 4) if scheme == "light" else ("partnership", 4)):
        ann.open_table(game, ["me", *["bot:beginner"] * (players - 1)], advice_seconds=60)
        ann.answer(ann.wanted())
        ann.wanted()
        assert serious_faults(ann) == []
    ann.page.get_by_role("button", name="Settings").click()
    assert serious_faults(ann) == []

    for address in ("/", "/?game=standard", "/rules/standard"):
        ann.page.goto(address)
        ann.page.wait_for_selector("dialog" if "game" in address else ".board")
        assert serious_faults(ann) == []
        assert ann.page.evaluate("document.documentElement.scrollWidth") == size[0]
