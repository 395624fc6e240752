"""A subscription's life: made, changed, exported, and ended with its sign-in."""

import pytest

from tests.people import PASSWORD
from tests.push_service import encode

pytestmark = pytest.mark.anyio


@pytest.fixture
def subscribe(push_service):
    async def subscribe_at(browser, device=None, **more):
        device = device or push_service.device((await browser.ask("GET", "/me/alerts"))["server_key"])
        await browser.ask("PUT", "/me/alerts", endpoint=device.endpoint, keys=device.keys, **more)
        return device

    return subscribe_at


async def endpoints(room):
    return [row[0] for row in await room.sql("SELECT endpoint FROM alert_subscriptions")]


async def kinds(browser):
    return (await browser.ask("GET", "/me/alerts"))["subscription"]["kinds"]


async def test_a_player_chooses_his_alerts_tries_them_and_turns_them_off(local_room, subscribe):
    ann = await local_room.guest("Ann")
    await subscribe(ann)
    assert await kinds(ann) == ["turn", "challenge", "tournament", "clock"]
    await subscribe(ann, kinds=["clock", "turn"])
    moved = await subscribe(ann)
    assert (await kinds(ann), await endpoints(local_room)) == (["turn", "clock"], [moved.endpoint])

    assert (await ann.ask("POST", "/me/alerts/trial"))["accepted"]
    assert [message["title"] for message in moved.take()] == ["Alerts are working"]
    moved.answer = 403
    assert await ann.ask("POST", "/me/alerts/trial") == {
        "accepted": False,
        "detail": "fcm.googleapis.com answered 403.",
    }

    await ann.ask("DELETE", "/me/alerts")
    assert await ann.ask("POST", "/me/attention") == {"subscribed": False}
    assert await ann.refused(404, "POST", "/me/alerts/trial") == "Alerts are off on this device."


async def test_a_subscription_that_could_not_be_used_is_refused_with_its_cause(local_room, subscribe):
    ann = await local_room.guest("Ann")
    device = await subscribe(ann)
    for slip, cause in [
        ({"endpoint": "https://elsewhere.example/a"}, "only through the push services"),
        ({"endpoint": device.endpoint + "a" * 2000}, "endpoint"),
        ({"keys": device.keys | {"p256dh": encode(b"\4" + bytes(64))}}, "keys"),
        ({"keys": device.keys | {"auth": "short"}}, "auth"),
        ({"kinds": ["cards"]}, "kinds"),
    ]:
        asked = {"endpoint": device.endpoint + "b", "keys": device.keys} | slip
        assert cause in await ann.refused(422, "PUT", "/me/alerts", **asked)
    assert await endpoints(local_room) == [device.endpoint]


async def test_a_browser_gets_the_alerts_of_whoever_last_asked_there(local_room, subscribe):
    ann, ben = await local_room.guest("Ann"), await local_room.guest("Ben")
    await subscribe(ben, await subscribe(ann))
    assert await local_room.sql("SELECT player_id FROM alert_subscriptions") == [(ben.id,)]


async def test_a_subscription_is_exported_and_ends_with_its_sign_in_or_its_account(
    local_room_on_each_database, subscribe
):
    room = local_room_on_each_database
    ann, phone, lost = await room.member("Ann"), room.browser(), room.browser()
    for browser in (phone, lost):
        await browser.sign_in("Ann")
    devices = [await subscribe(browser) for browser in (ann, phone, lost)]
    export = await ann.get("/api/account/export")
    assert {each["endpoint"] for each in export.json()["alerts"]} == {device.endpoint for device in devices}
    assert not any(key in export.text for device in devices for key in device.keys.values())

    await phone.ask("DELETE", "/sign-ins/current")
    assert set(await endpoints(room)) == {devices[0].endpoint, devices[2].endpoint}
    await ann.ask("DELETE", "/sign-ins/others")
    assert await endpoints(room) == [devices[0].endpoint]
    await ann.ask("DELETE", "/account", password=PASSWORD)
    assert await endpoints(room) == []
