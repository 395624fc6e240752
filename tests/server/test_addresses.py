"""The address that phones can reach, as `serve` prints it and as QR codes give it. The interfaces are made up."""

import re
from urllib.parse import unquote

import ifaddr
import numpy as np
import pytest
import zxingcpp

from backroom.server.greeting import make_greeting
from backroom.web.addresses import RoomAddress
from tests.local_room import local_room, open_local_room  # noqa: F401

pytestmark = pytest.mark.anyio

LAPTOP = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "en1": "10.1.2.3", "wlan0": "192.168.1.20"}


@pytest.fixture
def interfaces(monkeypatch):
    present = dict(LAPTOP)

    def adapters():
        return [
            ifaddr.Adapter(name, name, [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(address, 24, name)])
            for name, address in present.items()
        ]

    monkeypatch.setattr(ifaddr, "get_adapters", adapters)
    return present


@pytest.fixture
def club_room(local_room, interfaces):  # noqa: F811
    return local_room


def scan(is_light):
    """As a camera would, by another program than the one that drew it. A code in reverse is not read."""
    picture = np.kron(np.array(is_light, np.uint8) * 255, np.ones((4, 4), np.uint8))
    (found,) = zxingcpp.read_barcodes(picture, try_invert=False)
    return found.text


def scan_terminal(text):
    lines = [line for line in text.splitlines() if line.startswith(("█", "▀"))]
    return scan([[mark in half for mark in line] for line in lines for half in ("█▀", "█▄")])


def scan_svg(address):
    drawing = unquote(address)
    size = int(re.search(r"viewBox='0 0 (\d+)", drawing)[1])
    is_light, x, y = np.ones((size, size), bool), 0, 0
    for right, down, length in re.findall(r"[Mm](-?\d+) ([\d.]+)h(\d+)", drawing.partition("stroke=")[2]):
        x, y = x + int(right), y + float(down)
        is_light[int(y), x : (x := x + int(length))] = False
    return scan(is_light)


def greeted(room, *where):
    room.club.address.__dict__.update(vars(RoomAddress(*where)))
    return make_greeting(room.club)


@pytest.mark.parametrize("host", ["0.0.0.0", "::"])
async def test_a_room_that_admits_other_machines_prints_the_address_for_phones_and_its_code(club_room, host):
    greeting = await greeted(club_room, host, 8080)
    assert "Phones on this network can open http://192.168.1.20:8080 (or http://10.1.2.3:8080)\n" in greeting
    assert scan_terminal(greeting) == "http://192.168.1.20:8080"
    assert "open http://192.168.1.20:8080/set-up?code=" in greeting


async def test_otherwise_it_prints_only_what_is_so(club_room, interfaces):
    assert scan_terminal(await greeted(club_room, "10.1.2.3", 80)) == "http://10.1.2.3:80"
    assert "hone" not in await greeted(club_room, "127.0.0.1", 8080)
    behind_a_proxy = await greeted(club_room, "0.0.0.0", 8080, "https://club.example")
    assert re.findall(r"http\S+?(?=/set-up|\n)", behind_a_proxy) == ["https://club.example"] * 2
    del interfaces["en1"], interfaces["wlan0"]
    assert "no phone can reach it" in await greeted(club_room, "0.0.0.0", 8080)


@pytest.mark.parametrize(
    ("listening", "client", "asked_at", "given", "is_local"),
    [
        ("0.0.0.0", "127.0.0.1", "127.0.0.1:8080", "192.168.1.20:8080", False),
        ("0.0.0.0", "127.0.0.1", "localhost:8080", "192.168.1.20:8080", False),
        ("0.0.0.0", "10.1.2.9", "10.1.2.3:8080", "10.1.2.3:8080", False),
        ("0.0.0.0", "10.1.2.9", "localhost:8080", "localhost:8080", True),
        ("127.0.0.1", "127.0.0.1", "127.0.0.1:8080", "127.0.0.1:8080", True),
    ],
)
async def test_a_pages_code_leads_where_a_phone_can_go(club_room, listening, client, asked_at, given, is_local):
    await greeted(club_room, listening, 8080)
    path = "/sign-up?invitation=abc&next=/lobby"
    code = (await club_room.browser(client, host=asked_at).get("/api/qr-code", params={"path": path})).json()
    assert scan_svg(code["image"]) == code["address"] == f"http://{given}{path}"
    assert code["local"] == is_local


@pytest.mark.parametrize("path", ["", "https://elsewhere.example/", "@elsewhere.example", "/a b", "/" + "a" * 300])
async def test_a_code_is_drawn_only_for_the_rooms_own_pages(club_room, path):
    assert (await club_room.browser().get("/api/qr-code", params={"path": path})).status_code == 422
