"""A person at a browser, who acts only through the mouse, the finger and the keys."""

import json
import os
import time
from contextlib import contextmanager

DESKTOP, PHONE, PHONE_ON_ITS_SIDE = (1440, 900), (390, 664), (844, 340)
PATIENCE_MS, DOUBLE_TAP_SECONDS = 30_000, 0.45
AT_FULL_LENGTH = os.environ.get("BACKROOM_FULL_TESTS") == "1"

# What the page wants of its visitor, once it is at rest and any graph of steps has arrived.
_WANTED = """() => {
  const table = document.getElementById("table");
  if (table?.ariaBusy !== "false") return false;
  window.seqWhenAsked = table.dataset.seq;
  if (table.dataset.status === "over") return "over";
  const primary = document.getElementById("primary");
  const ready = document.querySelector("#board .movable") || primary.ariaDisabled === "false";
  if (primary.textContent === "No advice") return ready && "advice";
  return table.dataset.prompt === "play" ? ready && "play" : table.dataset.prompt;
}"""
# A clear page is laid out and takes clicks as any other, but is not painted, which is a third of the browser's work.
_UNPAINTED = """{
  window.unpainted = new CSSStyleSheet();
  unpainted.replaceSync("html { opacity: 0 }");
  document.adoptedStyleSheets = [unpainted];
}"""
# Nonces stir the dice, so they are counted out. The count is kept through a reload, since commands must not repeat.
_SEEDED = """{
  crypto.getRandomValues = (bytes) => {
    new DataView(bytes.buffer).setUint32(0, ++localStorage.drawn);
    return bytes;
  };
  let state = 1;
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
}"""
_START_AFRESH = """([settings, seed]) => {
  [localStorage, sessionStorage].forEach(storage => storage.clear());
  localStorage["backroom.settings"] = settings;
  localStorage.drawn = seed * 1e6;
}"""
_BOX = """([selector, text]) => [...document.querySelectorAll(selector)]
  .findLast(each => text === null || each.textContent === text)?.getBoundingClientRect().toJSON()"""
_TAKEN = ("take", "beaver", "join", "resignation")


class Visitor:
    def __init__(self, chromium, url, has_touch, service_workers="block"):
        self.has_touch, self._tapped_at = has_touch, 0
        # Drawing a pulsing dot in software takes a whole core, and axe would judge a dialog while it fades in.
        self.context = chromium.new_context(
            base_url=url, has_touch=has_touch, reduced_motion="reduce", service_workers=service_workers
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(_SEEDED)
        if not AT_FULL_LENGTH:
            self.context.add_init_script(_UNPAINTED)
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", lambda line: "Security Policy" in line.text and self.faults.append(line.text))
        self.leave()

    def leave(self):
        """For an address with no script, from which the site's storage can be reached."""
        self.page.goto("/healthz")

    def arrive(self, size, scheme, settings, seed):
        """As a stranger, though the browser still has the scripts and styles."""
        self.context.clear_cookies()
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.emulate_media(color_scheme=scheme)
        self.page.evaluate(_START_AFRESH, [json.dumps({"speed": "instant", "sound": False} | settings), seed])

    def create_table(self, game="standard", seats=("me", "bot:beginner"), name="Ann", **options):
        if not self.context.cookies():
            self.context.request.post("/api/guests", data={"name": name})
        answer = self.context.request.post("/api/tables", data={"game": game, "seats": seats, "options": options})
        assert answer.ok, answer.text()
        return answer.json()

    def go_to(self, table):
        self.page.goto(f"/tables/{table['id']}")
        self.page.wait_for_selector("#table[aria-busy=false]")

    def open_table(self, *how, **options):
        self.go_to(self.create_table(*how, **options))

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.evaluate("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))")

    def take_a_seat(self, link, name):
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        with self.page.expect_navigation():
            self.page.get_by_role("button", name="Take a seat").click()
        self.page.wait_for_selector("#table[aria-busy=false]")

    def ask_room(self, route=""):
        """The truth about this table, from the API."""
        return self.context.request.get(self.page.url.replace("/tables/", "/api/tables/") + route).json()

    def events(self, kind):
        return [event for event in self.ask_room("/events") if event["type"] == kind]

    def wanted(self):
        """Waits to be asked something, and gives the kind of question, or "over"."""
        return self.page.wait_for_function(_WANTED, polling=10).json_value()

    def wanted_now(self):
        return self.page.evaluate(_WANTED)

    def answer(self, wanted):
        """Gives the first answer that comes to hand to what was last wanted, by keyboard."""
        if wanted == "play":
            self.complete_play()
        if wanted == "name":
            self.page.keyboard.press("6")
        self.page.keyboard.press("t" if wanted in _TAKEN else " ")
        self.page.wait_for_function("() => document.getElementById('table').dataset.seq !== seqWhenAsked", polling=10)

    def complete_play(self):
        for _ in range(5):  # the first press may only bring up the cursor
            if self.can_confirm():
                return
            self.page.keyboard.press("Enter")
        assert self.can_confirm()

    def can_confirm(self):
        return self.page.get_attribute("#primary", "aria-disabled") == "false"

    def play_until(self, *goals):
        while (wanted := self.wanted()) not in goals:
            assert wanted != "over", f"The table ended before {goals}."
            self.answer(wanted)
        return wanted

    def play_turns(self, count):
        for _ in range(count):
            self.play_until("play")
            self.answer("play")

    @contextmanager
    def acting(self):
        """Waits, at the end of the block, until the page shows the action that was sent within it."""
        seq = self.ask_room()["seq"]
        yield
        self.page.wait_for_function("seq => document.getElementById('table').dataset.seq > seq", arg=seq, polling=10)

    def resign(self, result):
        self.page.get_by_role("button", name="Table").click()
        self.page.get_by_role("button", name=f"Resign {result}").click()
        with self.acting():
            self.page.get_by_role("dialog", name=f"Resign {result}").get_by_role("button", name="Resign").click()

    def box(self, selector, text=None):
        """Of the last such thing. It is found and measured in one step, since the page may redraw it at any moment."""
        return self.page.wait_for_function(_BOX, arg=[selector, text], polling=10).json_value()

    def spot(self, point):
        """The middle of a point, in the near side's numbers."""
        box = self.box(f"#board .point[data-point='{point}']")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, point, **how):
        self.page.mouse.click(*self.spot(point), **how)

    def tap(self, target, **how):
        """Never so soon after the last tap that the page would take the two for one double tap."""
        time.sleep(max(0, self._tapped_at + DOUBLE_TAP_SECONDS - time.monotonic()))
        target.tap(**how)
        self._tapped_at = time.monotonic()

    def carry(self, source, target):
        """Drags a man, and keeps hold of him."""
        self.page.mouse.move(*self.spot(source))
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(target), steps=3)

    def drag(self, source, target):
        self.carry(source, target)
        self.page.mouse.up()

    def click_dice(self):
        self.page.locator("#board .throw").last.click(force=True)

    def position_shown(self):
        return self.page.get_attribute("#board", "aria-label")


def play_together(visitors, until):
    """Lets whoever is asked answer, until one of them is asked `until`. Gives that visitor."""
    give_up = time.monotonic() + PATIENCE_MS / 1000
    while time.monotonic() < give_up:
        for visitor in visitors:
            wanted = visitor.wanted_now()
            if wanted == until:
                return visitor
            if wanted and wanted != "over":
                visitor.answer(wanted)
                give_up = time.monotonic() + PATIENCE_MS / 1000
        time.sleep(0.02)
    raise TimeoutError("Nobody is being asked anything.")
