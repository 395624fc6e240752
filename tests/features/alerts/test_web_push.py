"""What goes over the wire, and where it may go."""

import os

import msgspec
import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from backroom.core.errors import BadInput
from backroom.features.alerts import web_push
from backroom.features.alerts.views import AlertMessage
from backroom.features.alerts.web_push import PushSender, Recipient
from tests.push_service import CURVE, HANG, decode, decrypt, encode
from tests.room_process import free_port

pytestmark = pytest.mark.anyio

MESSAGE = AlertMessage("Your turn", "Backgammon with Зоя", "/tables/secretid", "secretid")

# The worked example of RFC 8291, section 5 and appendix A.
PLAIN = b"When I grow up, I want to be a watermelon"
BROWSERS_PRIVATE_KEY = "q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"
BROWSERS_PUBLIC_KEY = "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"
SENDERS_PRIVATE_KEY = "yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"
AUTH, SALT = "BTBZMqHH6r4Tts7J_aSIgg", "DGv6ra1nlYgDCS1FRnbzlw"
BODY = (
    "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl"
    "7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
)


def private_key(text):
    return ec.derive_private_key(int.from_bytes(decode(text)), CURVE)


@pytest.fixture(scope="module")
def keys():
    return web_push.make_keys()


@pytest.fixture
async def send(keys):
    sender = PushSender()

    async def send_to(device, endpoint=None):
        recipient = Recipient(device.endpoint if endpoint is None else endpoint, **device.keys, site="club.example")
        return await sender.send(keys, recipient, MESSAGE, 90)

    yield send_to
    await sender.close()


@pytest.fixture
def device(push_service, keys):
    return push_service.device(keys.server_key)


def test_the_stand_in_reads_the_rfcs_example():
    assert decrypt(decode(BODY), private_key(BROWSERS_PRIVATE_KEY), decode(AUTH)) == PLAIN


def test_given_the_rfcs_key_and_salt_the_room_writes_its_example(keys, monkeypatch):
    monkeypatch.setattr(ec, "generate_private_key", lambda *_: private_key(SENDERS_PRIVATE_KEY))
    monkeypatch.setattr(os, "urandom", lambda _size: decode(SALT))
    recipient = Recipient("https://fcm.googleapis.com/a", BROWSERS_PUBLIC_KEY, AUTH, "club.example")
    assert encode(web_push.encrypt(keys, recipient, PLAIN)) == BODY


@pytest.mark.parametrize(
    "host", ["fcm.googleapis.com", "updates.push.services.mozilla.com", "web.push.apple.com", "w2-a.notify.windows.com"]
)
async def test_each_browsers_service_gets_a_message_that_only_that_browser_can_read(push_service, keys, send, host):
    device = push_service.device(keys.server_key, f"https://{host}")
    assert [(await send(device)).outcome for _ in range(2)] == ["accepted"] * 2
    first, second = device.pushes
    assert device.take() == [msgspec.to_builtins(MESSAGE)] * 2
    assert (first.headers["ttl"], first.headers["topic"]) == ("90", second.headers["topic"])
    assert first.body[:16] != second.body[:16]  # the salt
    assert first.body[21:86] != second.body[21:86]  # the key
    assert "secretid" not in f"{first.headers} {first.body}"


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/send/a",
        "https://fcm.googleapis.com:8443/send/a",
        "https://fcm.googleapis.com.elsewhere.example/a",
        "https://fcm.googleapis.com@elsewhere.example/a",
        "https://user@fcm.googleapis.com/a",
        "https://fcm.googleapis.com\\@elsewhere.example/a",
        "https://elsewhere.example/https://fcm.googleapis.com/a",
        "https://elsewhere.example#.push.apple.com/a",
        "https://elsewhere.example?.notify.windows.com/a",
        "https://notpush.apple.com/a",
        "https://fcmxgoogleapis.com/a",
        "https://storage.googleapis.com/a",
        "https://fcm.googleapis.com/a\r\nHost: elsewhere.example",
        "https://fcm.googleapis.com/a\n",
        "https://ｆcm.googleapis.com/a",
        "https://127.0.0.1/a",
        "https://[::1]/a",
        "https://localhost/a",
        "file:///a",
        "",
    ],
)
async def test_no_request_is_made_for_any_other_address(send, device, endpoint):
    """The stand-in fails the test if a request reaches it, and no request can go anywhere else."""
    with pytest.raises(BadInput, match="only through the push services"):
        await send(device, endpoint)


@pytest.mark.parametrize(
    ("status", "outcome"),
    [
        *[(202, "accepted"), (404, "gone"), (410, "gone"), (429, "busy"), (503, "busy"), (504, "silent")],
        *[(status, "refused") for status in (301, 307, 400, 403, 413)],
    ],
)
async def test_each_answer_has_its_meaning_and_a_redirect_is_not_followed(send, device, status, outcome):
    device.answer, device.answer_headers = status, {"location": "https://elsewhere.example/", "retry-after": "120"}
    receipt = await send(device)
    assert (receipt.outcome, receipt.retry_seconds, len(device.pushes)) == (outcome, 120, 1)


async def test_a_service_that_hangs_may_have_the_message_and_one_that_is_down_has_not(
    push_service, send, device, monkeypatch
):
    monkeypatch.setattr(push_service, "server_port", free_port())
    assert (await send(device)).outcome == "busy"
    monkeypatch.setattr(push_service, "server_port", push_service.server_address[1])
    monkeypatch.setattr(web_push, "ANSWER_SECONDS", 0.05)
    device.answer = HANG
    assert (await send(device)).outcome == "silent"
