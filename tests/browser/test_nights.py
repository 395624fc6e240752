"""A whole night of each kind, directed from a phone, across a kill of the server, and the season that they make.

Each night is a generator that stops half-way, so that one kill serves for all. At full length each kind is played at
the room's tables too.
"""

import csv
import re

from playwright.sync_api import expect

from tests.browser.card_player import CardPlayer
from tests.browser.seeded_room import SeededRoom
from tests.browser.visitor import AT_FULL_LENGTH, PHONE
from tests.people import make_member
from tests.server.client import Client, first_choice

NAMES = ("Abe", "Bea", "Col", "Dot", "Eli", "Fay", "Gus", "Hal")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


class Night:
    """One tab of the director's phone. At the room's tables the players are programs, and the loser walks out."""

    def __init__(self, director, room, title, form, *, game="Backgammon", online=False, fill=(), switches=()):
        self.page = page = director.context.new_page()
        self.room, self.online, self.programs = room, online, {}
        page.on("pageerror", lambda error: director.faults.append(error.stack))
        page.set_viewport_size(dict(zip(("width", "height"), PHONE, strict=True)))
        page.goto("/tournaments")
        press(page, "New tournament")
        page.get_by_label("Title").fill(title)
        page.get_by_label("Game").select_option(game)
        page.get_by_role("radio", name=form).check()
        for name, value in dict(fill).items():
            field = page.locator(f"#{name}")
            field.select_option(value) if name == "rounds" else field.fill(value)
        for name in (*switches, *([] if online else ["on_boards"])):
            page.check(f"#{name}")
        press(page, "Open for entries")
        page.wait_for_selector("#tournament[aria-busy=false]")
        self.path = "/api/tournaments/" + page.url.rpartition("/")[2]

    def enter(self, *names):
        for name in names:
            if self.online:
                self.programs[name] = program = Client(self.room, f"{name} online")
                program.ask("PUT", f"{self.path}/entry")
            else:
                self.page.get_by_label("Enter a player").fill(name)
                press(self.page, "Enter")
            expect(self.page.locator("#entrants")).to_contain_text(name)

    def start(self, warning="This makes the draw"):
        press(self.page, "Start")
        expect(self.page.get_by_role("dialog")).to_contain_text(warning)
        self.confirm("Make the draw")

    def confirm(self, call):
        self.page.get_by_role("dialog").get_by_role("button", name=call, exact=True).click()
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def card(self, match):
        return self.page.locator(f"[data-match={match}]")

    def names_in(self, match):
        expect(self.card(match)).to_contain_text(re.compile("Ready|Board|Table|Sit down by"))
        return [name.split()[0] for name in self.card(match).locator("bdi").all_inner_texts()]

    def table_of(self, match):
        rounds = self.page.request.get(self.path).json()["rounds"]
        return {"id": next(each["table"] for one in rounds for each in one["pairings"] if each["id"] == match)}

    def play(self, *matches, choose=min):
        for match in matches:
            names = self.names_in(match)
            winner = choose(names)
            if self.online:
                table, (loser,) = self.table_of(match), {*names} - {winner}
                self.programs[winner].join(table)
                extras = self.programs[loser].join(table)["extras"]
                self.programs[loser].submit(table, {"command": "out", "prompt": extras["id"], "choice": "leave"})
            else:
                self.page.click(f"#direct-{match}")
                self.page.get_by_role("radio", name=winner).check()
                self.confirm("Save the result")
            self.page.wait_for_selector(f"[data-match={match}] .winner:has-text('{winner}')", state="attached")

    def score(self, match, *points):
        self.page.click(f"#direct-{match}")
        for box, figure in zip(self.page.get_by_role("spinbutton").all(), points, strict=True):
            box.fill(str(figure))
        self.confirm("Save the result")

    def move_bye(self, match, to, outcome):
        self.page.click(f"#direct-{match}")
        self.page.get_by_label("The other entrant").select_option(to + " online" * self.online)
        expect(self.page.locator(".outcome")).to_contain_text(re.compile(outcome))
        self.confirm("Change the draw")

    def check_end(self, words):
        expect(self.page.locator("#tournament")).to_have_attribute("data-stage", "finished")
        expect(self.page.locator("#call")).to_have_text(re.compile(words))


def knockout(open_night):
    night = open_night("Cup", "Knockout", switches=["last_chance"])
    night.enter(*NAMES)
    night.start()
    night.play("main-1-1", "main-1-2", "main-1-3", "main-1-4", "consolation-1-1")
    yield night
    night.play("consolation-1-2", "last-chance-1-1", "consolation-2-1", "main-2-1", "main-2-2", "main-3-1")
    night.check_end("Abe.* winsThe consolation goes to Eli.* The last chance goes to Gus")


def double_elimination(open_night):
    night = open_night("Double", "Double elimination", game="Tabard")
    night.enter(*NAMES[:3])
    night.start()
    night.move_bye("main-1-1", "Col", "Col.* has a bye.Bea.* v Abe")
    night.play("main-1-2", "main-2-1")
    yield night
    night.play("losers-2-1")
    night.play("final-1-1", "final-2-1", choose=max)
    night.check_end("Bea.* wins")


def league(open_night):
    night = open_night("League", "League", game="Portes")
    night.enter(*NAMES[:3])
    night.start()
    night.move_bye("main-1-2", "Bea", "Bea.* has a bye")
    assert sorted(night.names_in("main-1-1")) == ["Abe", "Col"]
    night.play("main-1-1")
    yield night
    night.play("main-2-1", "main-3-1")
    night.check_end("Abe.* wins")


def swiss(open_night):
    night = open_night("Swiss", "Swiss", game="Fevga", fill={"rounds": "5"})
    night.enter(*NAMES[:4])
    night.start("In 5 rounds, some will meet more than once")
    expect(night.page.locator("#terms")).to_contain_text("Round 1 of 5")
    night.enter("Eli")
    night.play("main-1-1", "main-1-2")
    assert "Eli" in night.names_in("main-2-2")
    yield night
    night.play("main-2-1", "main-2-2")
    expect(night.page.locator("#terms")).to_contain_text("Round 3 of 5")
    press(night.page, "Rounds")
    night.page.get_by_label("Rounds in all").select_option("2")
    night.confirm("Save")
    night.check_end("Abe.* wins")


def social(open_night):
    night = open_night("Social", "Social", game="Euchre", fill={"rounds": "2"})
    night.enter(*NAMES[:5])
    night.start("1 will sit out")
    best, leaver, *_ = night.names_in("main-1-1")
    night.enter("Fay")
    night.page.get_by_role("button", name=f"Remove: {leaver}").click()
    night.confirm("Withdraw")
    yield night
    night.score("main-1-1", 11, 4)
    second = night.names_in("main-2-1")
    assert "Fay" in second
    assert leaver not in second
    night.score("main-2-1", *((3, 6) if best in second[2:] else (6, 3)))
    night.check_end(f"{best} wins")
    expect(night.page.locator("#standings .figure").first).to_have_text("17" if best in second else "22")


def social_at_the_tables(open_night, phone):
    """One of its four plays on a phone, and the server dies in the middle of a deal."""
    night = open_night("Online", "Social", game="Euchre", fill={"rounds": "2", "deals": "1"})
    night.enter(*NAMES[:3])
    page, player = phone.page, CardPlayer(phone)
    page.goto(night.page.url)
    press(page, "Sign up")
    page.get_by_label("Your name").fill("Una")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(night.page.locator("#entrants")).to_contain_text("Una")
    night.start()

    def play_until(table, goal):
        """The programs pass, so the deal is played out only if Una makes trump."""
        while not goal(now := phone.ask_room()):
            if now["prompt"]:
                wanted = player.wanted()
                player.press("[data-choice=order]") if wanted == "order" else player.answer(wanted)
                continue
            for program in night.programs.values():
                if (seen := program.look(table))["prompt"]:
                    program.submit(table, first_choice(seen))
        return now

    partners, points = set(), 0
    for number in (1, 2):
        expect(page.locator("#call")).to_contain_text(f"Round {number}, 1 deal, with")
        partners.add(page.locator("#call bdi").first.inner_text())
        page.get_by_role("link", name="Go to your table").click()
        press(page, "Take a seat")
        table = night.table_of(f"main-{number}-1")
        expect(page.locator("#notice")).to_contain_text("Waiting for")
        for program in night.programs.values():
            program.join(table)
        if number == 1:
            play_until(table, lambda now: now["view"]["deal"]["tricks"])
            yield night
        over = play_until(table, lambda now: now["over"])
        points += over["result"]["scores"][over["participant"]]
        page.get_by_role("link", name="Back to Online").click()
    night.check_end("win|share")
    expect(page.locator("#standings .own .figure")).to_have_text(str(points))
    assert len(partners) == 2


def check_season(page, nights):
    page.goto("/tournaments")
    page.get_by_role("link", name="Club seasons").click()
    press(page, "New season")
    page.get_by_label("Title").fill("Winter")
    page.get_by_label("Points for places").fill("10, 6")
    page.get_by_label("For winning a last chance").fill("1.5")
    press(page, "Open the season")
    for _ in nights:
        press(page, "Add a night")
        page.get_by_role("combobox").select_option(index=0)
        press(page, "Add it")
        expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("#progress")).to_contain_text(f"{len(nights)} nights played")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    head, *rows = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert head[4:8] == ["Cup", "Double", "Swiss", "Social"]
    assert next(row[2:5] for row in rows if row[1] == "Gus") == ["2.5", "1", "2.5"]
    assert next(row[4:7] for row in rows if row[1] == "Abe") == ["11", "7", "11"]
    page.emulate_media(media="print")
    expect(page.locator(".season-sheets table").first.locator("tbody .figure:visible")).to_have_text(
        [r[2] for r in rows]
    )
    expect(page.locator("#actions")).to_be_hidden()


def test_a_night_of_each_kind_is_run_from_a_phone_across_a_kill(visit, tmp_path):
    with SeededRoom(tmp_path) as room:
        director = visit(room.url, size=PHONE)
        _, token = make_member(room.db, "The director", operator=True)
        director.context.add_cookies([{"name": room.cookie_name, "value": token, "url": room.url}])

        def on_boards(*terms, **more):
            return Night(director, room, *terms, **more)

        def online(*terms, **more):
            return Night(director, room, *terms, **more, online=True)

        runs = [kind(on_boards) for kind in (knockout, double_elimination, swiss, social)]
        if AT_FULL_LENGTH:
            runs += [league(on_boards), social_at_the_tables(online, visit(room.url, size=PHONE))]
            runs += [kind(online) for kind in (knockout, double_elimination, swiss, league)]
        nights = [next(run) for run in runs]
        room.kill()
        for night in nights:
            expect(night.page.locator("#offline")).to_contain_text("Reconnecting")
        room.start()
        for run, night in zip(runs, nights, strict=True):
            expect(night.page.locator("#offline")).to_be_hidden()
            assert next(run, None) is None
            night.page.close()
        check_season(director.page, nights)
    assert room.complaints() == []
