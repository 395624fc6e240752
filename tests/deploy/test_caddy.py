"""What the Caddyfile adds to the duties of any proxy, which tests/server/test_proxy.py checks."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.deploy.caddy import caddy_in_front_of


def test_a_request_waits_out_a_restart_cannot_name_its_own_address_and_is_told_if_the_room_fails(tmp_path):
    with socket.socket() as room, ThreadPoolExecutor(1) as thread:
        room.bind(("127.0.0.1", 0))
        room.settimeout(30)
        with caddy_in_front_of(room.getsockname()[1], tmp_path) as browser:
            answer = thread.submit(browser.post, "/api/guests", headers={"x-forwarded-for": "192.0.2.7"})
            with pytest.raises(TimeoutError):
                answer.result(0.5)
            room.listen()
            with room.accept()[0] as connection:
                head = connection.recv(4096).decode().lower()
            assert "\r\nx-forwarded-for: 127.0.0.1\r\n" in head
            assert answer.result().status_code == 502
            assert answer.result().text.startswith("The room is not open just now.")
