"""Runs deploy/Caddyfile as it stands, on loopback, with a certificate from Caddy's own local authority."""

import os
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.room_process import free_port

DEPLOY = Path(__file__).parents[2] / "deploy"
# With these it listens nowhere else, asks no outside authority, and leaves the machine's trust alone.
KEPT_TO_ITSELF = """{
    admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""


def find_caddy():
    return shutil.which("caddy") or pytest.skip("Caddy is not installed")


@contextmanager
def caddy_in_front_of(upstream_port, folder):
    """Gives a client that trusts it, with that trust as `.trust`."""
    port = free_port()
    (folder / "Caddyfile").write_text(f"{KEPT_TO_ITSELF}import {DEPLOY / 'Caddyfile'}\n")
    settings = {"BACKROOM_DOMAIN": f"127.0.0.1:{port}", "BACKROOM_UPSTREAM": f"127.0.0.1:{upstream_port}"}
    settings |= {name: str(folder) for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")} | {"PATH": os.defpath}
    caddy = subprocess.Popen([find_caddy(), "run", "--config", folder / "Caddyfile"], env=settings)
    try:
        while not (trust := _trust_once_ready(folder, port)):
            assert caddy.poll() is None
            time.sleep(0.05)
        with httpx.Client(base_url=f"https://127.0.0.1:{port}", verify=trust, trust_env=False, timeout=60) as client:
            client.trust = trust
            yield client
    finally:
        caddy.kill()
        caddy.wait()


def _trust_once_ready(folder, port):
    with suppress(OSError):
        trust = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
        with socket.create_connection(("127.0.0.1", port)) as plain:
            trust.wrap_socket(plain, server_hostname="127.0.0.1").close()
        return trust
    return None
