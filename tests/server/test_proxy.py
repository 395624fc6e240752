"""The configuration in docs/operators.md, run by a real nginx; and deploy/Caddyfile, run by a real Caddy."""

import json
import os
import re
import shutil
import ssl
import subprocess
import time
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from backroom.study.decoding import LARGEST_FILE
from tests.deploy.caddy import caddy_in_front_of
from tests.room_process import free_port
from tests.server.client import first_choice

PAGE = Path(__file__).parents[2] / "docs" / "operators.md"
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def configuration(folder, port, room):
    """Only addresses and paths are changed. The first node listed is down, and the second is the room."""
    (site,) = re.findall(r"```nginx\n(.*?)```", PAGE.read_text(), re.DOTALL)
    changes = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "server 127.0.0.1:8000;": f"server 127.0.0.1:{free_port()}; server 127.0.0.1:{room.port};",
        "/etc/ssl/club": f"{folder}/club",
    }
    for documented, here in changes.items():
        assert documented in site
        site = site.replace(documented, here)
    buffers = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in BUFFERS)
    return f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {buffers} {site} }}"


@pytest.fixture
def through_nginx(room, tmp_path):
    if not (NGINX and shutil.which("openssl")):
        pytest.skip("nginx is not installed")
    subject = ["-subj", "/CN=club", "-addext", "subjectAltName=IP:127.0.0.1"]
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "club.key"]
    subprocess.run(["openssl", "req", "-x509", *key, *subject, "-out", "club.pem"], cwd=tmp_path, check=True)
    port, trust = free_port(), ssl.create_default_context(cafile=tmp_path / "club.pem")
    (tmp_path / "nginx.conf").write_text(configuration(tmp_path, port, room))
    nginx = subprocess.Popen([NGINX, "-e", "stderr", "-p", tmp_path, "-c", "nginx.conf"])
    origin = f"https://127.0.0.1:{port}"
    try:
        with httpx.Client(base_url=origin, verify=trust, trust_env=False, timeout=60) as client:
            while not answers(client):
                assert nginx.poll() is None
                time.sleep(0.05)
            client.trust = trust
            yield client
    finally:
        nginx.kill()
        nginx.wait()


@pytest.fixture
def through_caddy(room, tmp_path):
    with caddy_in_front_of(room.port, tmp_path) as client:
        yield client


def answers(client):
    try:
        return client.get("/healthz").raise_for_status()
    except httpx.ConnectError:
        return None


@pytest.mark.parametrize("proxy", ["through_nginx", "through_caddy"])
def test_a_browser_plays_through_the_proxy(request, proxy):
    browser = request.getfixturevalue(proxy)
    assert "; Secure" in browser.post("/api/guests").headers["set-cookie"]  # told by X-Forwarded-Proto alone
    origin = browser.headers["origin"] = str(browser.base_url).rstrip("/")
    table = browser.post("/api/tables", json={"game": "standard", "seats": ["me", "me"]}).raise_for_status().json()
    path = f"/api/tables/{table['id']}"
    assert browser.get("/api/qr-code", params={"path": "/lobby"}).json()["address"] == f"{origin}/lobby"

    address = f"{origin.replace('https', 'wss')}{path}/stream?after={table['seq']}"
    cookie = {"cookie": "=".join(*browser.cookies.items())}
    with connect(address, ssl=browser.trust, origin=origin, additional_headers=cookie, proxy=None) as socket:
        socket.recv(60)
        played = browser.post(f"{path}/actions", json=first_choice(table)).raise_for_status().json()
        assert json.loads(socket.recv(60))["table"]["view"] == played["view"]

    assert browser.post("/api/guests", headers={"origin": "https://elsewhere.example"}).status_code == 403
    assert browser.get("/sign-in/", follow_redirects=False).headers.get("location", origin).startswith(origin)
    assert browser.post("/api/guests", content=bytes(LARGEST_FILE)).json()["detail"] == "A body is at most 64 KB."
