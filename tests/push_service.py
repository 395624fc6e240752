"""A push service on loopback, and the browsers behind it, written from RFC 8030, 8188, 8291 and 8292.

It shares no code with the room's library. The room has no setting that leads here: `diverted` replaces the
transport of its HTTP client from outside, so that nothing that it sends leaves this machine, whatever the address.
"""

import base64
import hmac
import json
import os
import re
import secrets
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

CURVE = ec.SECP256R1()
HANG = "hang"


def encode(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def decode(text):
    return base64.urlsafe_b64decode(text + "==")


def point_of(private_key):
    return private_key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def _derive(salt, secret, info, length):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")[:length]


def decrypt(body, private_key, auth):
    salt, record_size, their_point, record = body[:16], int.from_bytes(body[16:20]), body[21:86], body[86:]
    assert (body[20], len(record) < record_size, len(body) <= 4096) == (65, True, True)
    shared = private_key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, their_point))
    secret = _derive(auth, shared, b"WebPush: info\0" + point_of(private_key) + their_point, 32)
    key = _derive(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
    padded = AESGCM(key).decrypt(_derive(salt, secret, b"Content-Encoding: nonce\0", 12), record, None).rstrip(b"\0")
    assert padded.endswith(b"\2")
    return padded[:-1]


def check_signature(authorization, server_key, origin):
    token, key = re.fullmatch(r"vapid t=([\w.-]+), ?k=([\w-]+)", authorization).groups()
    header, claims, signature = map(decode, token.split("."))
    assert (key, json.loads(header), len(signature)) == (server_key, {"typ": "JWT", "alg": "ES256"}, 64)
    ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decode(key)).verify(
        encode_dss_signature(int.from_bytes(signature[:32]), int.from_bytes(signature[32:])),
        token.rpartition(".")[0].encode(),
        ec.ECDSA(SHA256()),
    )
    claims = json.loads(claims)
    assert claims["aud"] == origin
    assert 0 < claims["exp"] - time.time() <= 24 * 3600
    assert re.fullmatch(r"mailto:\w+@[\w.]+|https://.+", claims["sub"])


@dataclass
class Push:
    url: str
    headers: dict
    body: bytes


class Device:
    """A browser that has subscribed with one room's key. `answer` is what the service says to that room."""

    def __init__(self, server_key, origin):
        self._server_key, self._origin = server_key, origin
        self._key, self._auth = ec.generate_private_key(CURVE), os.urandom(16)
        self.endpoint = f"{origin}/send/{secrets.token_urlsafe()}"
        self.keys = {"p256dh": encode(point_of(self._key)), "auth": encode(self._auth)}
        self.answer, self.answer_headers, self.pushes = 201, {}, []

    def open(self, push):
        """The message in it, if the request is all that the RFCs ask."""
        check_signature(push.headers["authorization"], self._server_key, self._origin)
        assert push.headers["content-encoding"] == "aes128gcm"
        assert push.headers["ttl"].isdecimal()
        assert push.headers.get("urgency", "normal") in ("very-low", "low", "normal", "high")
        assert re.fullmatch(r"[A-Za-z0-9_-]{1,32}", push.headers["topic"])
        assert encode(push.body[21:86]) != self._server_key  # the key that signs may not also encrypt
        return json.loads(decrypt(push.body, self._key, self._auth))

    def take(self):
        """The messages that were posted since the last time, whatever the service answered."""
        pushes, self.pushes = self.pushes, []
        return [self.open(push) for push in pushes]


class PushService(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.devices, self.strays = {}, []
        self.is_hanging, self.closing = threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def device(self, server_key, origin="https://fcm.googleapis.com"):
        device = Device(server_key, origin)
        self.devices[device.endpoint] = device
        return device

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        push = Push(headers["x-meant-for"], headers, self.rfile.read(int(headers.get("content-length", 0))))
        device = self.server.devices.get(push.url)
        (device.pushes if device else self.server.strays).append(push)
        if device and device.answer == HANG:
            self.server.is_hanging.set()
            self.server.closing.wait()
            return
        self.send_response(device.answer if device else 404)
        for name, value in (device.answer_headers if device else {}).items():
            self.send_header(name, value)
        self.end_headers()

    do_GET = do_POST  # noqa: N815

    def log_message(self, *_):
        pass


@contextmanager
def diverted(port):
    """`port` is a function, which is asked at each request."""
    send = httpx.AsyncHTTPTransport.handle_async_request

    async def send_to_loopback(transport, request):
        request.headers["x-meant-for"] = str(request.url)
        request.url = httpx.URL(f"http://127.0.0.1:{port()}/")
        return await send(transport, request)

    with (
        patch.object(httpx.AsyncHTTPTransport, "handle_async_request", send_to_loopback),
        patch.dict(os.environ, no_proxy="*", NO_PROXY="*"),
    ):
        yield
