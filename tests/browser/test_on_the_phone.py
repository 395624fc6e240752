"""Installing the room, being offline, and alerts from the settings page to the tap on a notification."""

import json
import re
import struct
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.looks import serious_faults
from tests.browser.visitor import PHONE
from tests.people import PASSWORD, door_set
from tests.push_service import PushService
from tests.server.client import Client

# Chromium's own push service is on the internet, and its headless shell shows no notification. So these stand in.
OWN_PUSH_SERVICE = """{
  const own = () => localStorage.subscribed ? {
    endpoint: DEVICE.endpoint,
    toJSON: () => DEVICE,
    unsubscribe: async () => localStorage.removeItem("subscribed"),
  } : null;
  PushManager.prototype.getSubscription = async () => own();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.subscribed = applicationServerKey;
    return own();
  };
  Object.defineProperty(Notification, "permission", { get: () => localStorage.permission ?? "default" });
  Notification.requestPermission = async () => (localStorage.permission ??= "granted");
}"""
CATCH_NOTIFICATION = """() => {
  self.shown = new Promise((show) => registration.showNotification = async (title, more) => show({ title, ...more }));
}"""
TAP = """async (data) => {
  const opened = [];
  clients.openWindow = async (address) => opened.push(address);
  WindowClient.prototype.focus = async () => opened.push("the page that was open");
  await new Promise((waitUntil) =>
    dispatchEvent(Object.assign(new Event("notificationclick"), { notification: { data, close() {} }, waitUntil })));
  return opened;
}"""
PAGE_AFTER = "async (status) => (await pageFor({ preloadResponse: new Response('', { status }) })).text()"
CONTROLLED = "navigator.serviceWorker.controller !== null"


@pytest.fixture
def phone(visit):
    return visit(size=PHONE, disposable=True, service_workers="allow")


def wait_for(page, found):
    give_up = time.monotonic() + 30
    while not (value := found()):
        assert time.monotonic() < give_up
        page.wait_for_timeout(50)
    return value


def test_the_manifest_and_its_icons_are_there_for_a_stranger_at_a_closed_door(room):
    with door_set(room, "members-only"), closing(Client(room)) as stranger:
        answer = stranger.get("/manifest.webmanifest")
        manifest = answer.json()
        assert answer.headers["content-type"] == "application/manifest+json"
        assert (manifest["display"], manifest["name"]) == ("standalone", stranger.ask("GET", "/api/club")["name"])
        assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
        for icon in manifest["icons"]:
            picture = stranger.get(icon["src"]).content
            assert "{}x{}".format(*struct.unpack(">II", picture[16:24])) == icon["sizes"]
        worker = stranger.get("/service-worker.js")
        assert worker.headers["cache-control"] == "no-cache"
        named = re.findall(r"/icons/[\w-]+\.png", worker.text + stranger.get("/sign-in").text)
        assert [stranger.get(path).headers["content-type"] for path in named] == ["image/png"] * 3


def test_offline_it_says_so_and_shows_nothing_that_it_had_and_then_comes_back_by_itself(phone):
    page = phone.page
    phone.context.request.post("/api/guests", data={"name": "Private Percy"})
    page.goto("/settings")
    page.wait_for_function(f"() => {CONTROLLED}")
    assert phone.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []

    phone.context.request.patch("/api/me", data={"name": "Renamed Percy"})
    assert "Renamed Percy" in page.reload().text()
    assert page.evaluate("caches.keys()") == []
    (worker,) = phone.context.service_workers
    answers = [worker.evaluate(PAGE_AFTER, status) for status in (404, 502, 503)]
    assert ["<h1>Offline" in answer for answer in answers] == [False, True, False]

    phone.context.set_offline(True)
    expect(page.get_by_role("status").filter(has_text="You are offline.")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Offline")).to_be_visible()
    assert "Percy" not in page.content()
    assert serious_faults(page) == []

    phone.context.set_offline(False)
    expect(page.get_by_role("heading", name="Settings")).to_be_visible()


def test_alerts_from_turning_them_on_to_a_tap_and_to_signing_out(phone, room):
    page, api = phone.page, phone.context.request
    me = api.post("/api/guests", data={"name": "Pushkin"}).json()
    with PushService() as push_service, closing(Client(room, "Ben")) as ben:
        room.send_alerts_to(push_service)
        server_key = api.get("/api/me/alerts").json()["server_key"]
        device = push_service.device(server_key)
        subscription = json.dumps({"endpoint": device.endpoint, "keys": device.keys})
        phone.context.add_init_script(OWN_PUSH_SERVICE.replace("DEVICE", f"({subscription})"))

        def kinds():
            return (api.get("/api/me/alerts").json().get("subscription") or {}).get("kinds")

        page.goto("/settings#alerts")
        page.evaluate("localStorage.permission = 'denied'")
        phone.tap(page.get_by_role("button", name="Turn on alerts"))
        expect(page.locator("#alerts").get_by_role("alert")).to_contain_text("forbids")
        page.evaluate("localStorage.removeItem('permission')")
        phone.tap(page.get_by_role("button", name="Turn on alerts"))
        phone.tap(page.get_by_role("switch", name="My turn"))
        wait_for(page, lambda: kinds() == ["challenge", "tournament", "clock"])
        assert page.evaluate("localStorage.subscribed") == server_key
        assert serious_faults(page) == []

        api.post("/api/account", data={"name": "Pushkin", "password": PASSWORD})  # which ends the guest's sign-in
        page.goto("/rules")
        assert wait_for(page, kinds) == ["challenge", "tournament", "clock"]

        table = ben.ask("POST", "/api/lobby/challenges", game="standard", player=me["id"])
        (message,) = wait_for(page, device.take)
        (worker,) = phone.context.service_workers
        worker.evaluate(CATCH_NOTIFICATION)
        tools, registrations = phone.context.new_cdp_session(page), []
        tools.on("ServiceWorker.workerRegistrationUpdated", lambda news: registrations.extend(news["registrations"]))
        tools.send("ServiceWorker.enable")
        registration = wait_for(page, lambda: registrations)[0]["registrationId"]
        push = {"origin": room.url, "registrationId": registration, "data": json.dumps(message | {"due": time.time()})}
        tools.send("ServiceWorker.deliverPushMessage", push)
        shown = worker.evaluate("shown")
        assert (shown["title"], shown["tag"]) == ("Ben challenges you", table["id"])
        assert re.fullmatch(rf"{message['body']}\nPlay by .*\d:\d\d.*", shown["body"])
        assert worker.evaluate(TAP, shown["data"]) == [f"{room.url}/tables/{table['id']}"]
        page.goto(shown["data"])
        assert worker.evaluate(TAP, shown["data"]) == ["the page that was open"]

        page.goto("/rules")
        phone.tap(page.get_by_role("button", name="Your account"))
        phone.tap(page.get_by_role("button", name="Sign out"))
        page.wait_for_url("/")
        page.wait_for_function("() => !localStorage.subscribed")
        assert push_service.strays == device.pushes == []


def test_a_page_says_that_he_is_here_only_while_he_looks_at_it(visit):
    ann = visit(disposable=True)
    table = ann.create_table(seats=("me", "open"))
    ann.page.route("**/api/me/attention", lambda route: route.fulfill(json={"subscribed": True}))
    ann.page.clock.install(time=0)
    ann.page.clock.pause_at(1)
    ann.page.goto(f"/tables/{table['id']}")

    def speaks_after(seconds):
        before = ann.page.evaluate("localStorage['backroom.attend-at']")
        ann.page.clock.fast_forward(seconds * 1000)
        return ann.page.evaluate("localStorage['backroom.attend-at']") != before

    with ann.page.expect_request("**/api/me/attention"):
        assert speaks_after(1)
    assert [speaks_after(seconds) for seconds in (5, 5, 300)] == [False, True, False]
    ann.page.mouse.move(50, 50)
    assert speaks_after(10)
    ann.page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    assert not speaks_after(10)
