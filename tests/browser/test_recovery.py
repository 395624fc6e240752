"""Nothing that happens to the page, the network or the server loses a game."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.seeded_room import SeededRoom
from tests.browser.visitor import DESKTOP
from tests.cli.test_backups import admin


@pytest.fixture(scope="module")
def spare_room(tmp_path_factory):
    """One that can be stopped, so that the other tests' room keeps its warm engine."""
    with SeededRoom(tmp_path_factory.mktemp("spare")) as process:
        yield process


def test_a_reload_keeps_the_game_the_move_list_and_the_steps_made(visit):
    ann = visit()
    ann.open_table(cube=False)
    ann.play_turns(2)
    ann.play_until("play")
    ann.complete_play()
    before = ann.position_shown(), ann.page.inner_text("#moves")
    ann.page.reload()
    ann.wanted()
    assert (ann.position_shown(), ann.page.inner_text("#moves")) == before
    ann.play_turns(1)


def test_a_play_confirmed_while_the_server_is_dead_counts_once_it_is_back(visit, spare_room):
    spare_room.reseed("kill")
    ann = visit(spare_room.url)
    ann.open_table(cube=False, position="13x15 | 6x15")
    ann.play_turns(1)
    ann.play_until("play")
    plays = len(ann.events("played"))

    spare_room.kill()
    expect(ann.page.get_by_text("Reconnecting")).to_be_visible()
    ann.complete_play()
    ann.page.keyboard.press(" ")
    spare_room.start()

    assert ann.wanted() == "play"
    expect(ann.page.get_by_text("Reconnecting")).to_be_hidden()
    assert len(ann.events("played")) == plays + 2 == ann.page.locator("#moves .play").count()


def test_an_open_page_follows_a_restore_and_its_check_reports_it(visit, spare_room, tmp_path):
    spare_room.reseed("restore")
    ann = visit(spare_room.url, disposable=True)
    page = ann.page
    ann.open_table(cube=False, position="13x3 | 24x3", rounds=1)
    ann.play_until("play")
    admin("backup", tmp_path / "backup.db", "--db", spare_room.db)
    ann.play_turns(2)
    spare_room.stop()
    admin("restore", tmp_path / "backup.db", "--db", spare_room.db, "--replace")
    spare_room.start()

    expect(page.locator("#remark")).to_contain_text("The room was restored")
    ann.play_until("over")
    page.goto(page.get_by_role("link", name="Check the dice").first.get_attribute("href"))
    expect(page.locator("#outcome-title")).to_have_text("The dice check out")
    expect(page.locator("#unproven")).to_contain_text("restored from a backup")


def test_a_gap_in_the_stream_is_made_good(visit):
    ann = visit(disposable=True)
    lost = []

    def lose_one_play(socket):
        def pass_on(message):
            events = json.loads(message).get("events", [])
            if lost or not any(event["type"] == "played" and event["side"] == 0 for event in events):
                socket.send(message)
            else:
                lost.append(message)

        socket.connect_to_server().on_message(pass_on)

    ann.page.route_web_socket("**/stream/page*", lose_one_play)
    ann.open_table(cube=False, position="13x15 | 6x15")
    ann.play_turns(2)
    ann.play_until("play")
    assert lost
    assert ann.page.locator("#moves .play").count() == len(ann.events("played"))


def test_the_browser_keeps_a_receipt_for_each_nonce(visit):
    ann = visit()
    ann.open_table(cube=False)
    ann.play_turns(2)
    table = ann.ask_room()
    receipts = json.loads(ann.page.evaluate("localStorage['backroom.receipts']"))
    assert receipts[table["id"]] == {table["chance"]["commitment"]: [e["nonce"] for e in ann.events("nonce_added")]}


def test_one_seed_gives_one_run_of_dice_cards_and_bots(visit, room):
    def dealt(seed):
        room.reseed(seed)
        return ann.create_table("euchre", ["me"] * 4)["view"]["hand"]

    def played():
        ann.arrive(DESKTOP, "light", {}, 1)
        hand = dealt("one")
        ann.open_table(length=0, cube=False, position="2 | 24x2 13x5")
        ann.play_until("go-on")
        ann.play_turns(1)  # of the second game, which has a secret of its own
        ann.wanted()
        return hand, [event["play"] for event in ann.events("played")]

    ann = visit()
    first = played()
    assert dealt("another") != first[0]
    assert played() == first


@pytest.mark.parametrize("is_passed_on", [False, True])
def test_an_action_whose_socket_breaks_before_the_reply_counts_once(visit, is_passed_on):
    ann, broken = visit(disposable=True), []

    def break_at_the_first_action(socket):
        def hear(action):
            if broken or is_passed_on:
                server.send(action)
            if not broken:
                broken.append(action)
                socket.close()

        server = socket.connect_to_server()
        socket.on_message(hear)

    ann.page.route_web_socket("**/stream/page*", break_at_the_first_action)
    ann.open_table(seats=["me", "me"], cube=False)
    ann.play_turns(2)
    assert broken
    assert len(ann.events("played")) == 2
    expect(ann.page.locator("#warning")).to_be_empty()


def test_a_table_that_closes_logs_no_error(visit):
    ann, errors = visit(disposable=True), []
    ann.page.on("console", lambda line: line.type in ("error", "warning") and errors.append(line.text))
    ann.open_table(length=1, private=True)
    ann.resign("a backgammon")
    assert ann.wanted() == "over"
    ann.context.request.post(ann.page.url.replace("/tables/", "/api/tables/") + "/chat", data={"text": "Well played"})
    expect(ann.page.locator(".chat-line")).to_have_count(1)
    assert [error for error in errors if "blocked by Playwright" not in error] == []
