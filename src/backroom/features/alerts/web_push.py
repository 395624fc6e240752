"""Hands a message to a browser's push service (RFC 8030), encrypted for that browser (8291) and signed (8292)."""

import asyncio
import hashlib
import re
import threading
import time
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

import msgspec

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.features.alerts.views import AlertMessage

if TYPE_CHECKING:  # both are slow to import, so that is done in a thread, and only in a room that sends alerts
    import httpx
    import webpush

CONNECT_SECONDS, ANSWER_SECONDS = 5.0, 15.0

# A subscription comes from a player, so nothing else in it may decide where the room connects: no port, user or
# backslash. Chrome and its relatives; Chromium without Google's keys; Firefox; Safari; Edge.
_ENDPOINT = re.compile(
    r"https://(?P<host>fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]{1,63}\.push\.apple\.com|[a-z0-9-]{1,63}\.notify\.windows\.com)/[\w\-.~:/?=&%+]+",
    re.ASCII,
)
_SIGNATURE_SECONDS = 3600  # Apple asks for no more than one new signature an hour

Outcome = Literal["accepted", "gone", "refused", "busy", "silent"]
"""A `busy` service has certainly not taken the message. A `silent` one may have."""


class RoomKeys(Record):
    private_pem: str
    public_pem: str
    server_key: str


class Recipient(Record):
    endpoint: str
    p256dh: str
    auth: str
    site: str


class Receipt(Record):
    outcome: Outcome
    detail: str
    retry_seconds: int = 0  # if the service said how long to wait


def service_host(endpoint: str) -> str:
    """Raises `BadInput` for any address but a known push service's."""
    if known := _ENDPOINT.fullmatch(endpoint):
        return known["host"]
    raise BadInput("Alerts go only through the push services of Google, Mozilla, Apple and Microsoft.")


def make_keys() -> RoomKeys:
    from webpush.vapid import VAPID

    private, public, server_key = VAPID.generate_keys()
    return RoomKeys(private.decode(), public.decode(), server_key)


def encrypt(keys: RoomKeys, recipient: Recipient, content: bytes) -> bytes:
    """Raises `BadInput` if the browser's key is no point of the curve."""
    from webpush import WebPushSubscription

    given = {"endpoint": recipient.endpoint, "keys": {"p256dh": recipient.p256dh, "auth": recipient.auth}}
    try:
        return bytes(_library(keys).get(content, WebPushSubscription.model_validate(given), "unused").encrypted)
    except ValueError:
        raise BadInput("The subscription's keys are not ones that a message can be encrypted for.") from None


def open_client() -> "httpx.AsyncClient":
    """It follows no redirect, since that could lead anywhere."""
    import httpx

    timeout, limits = httpx.Timeout(None, connect=CONNECT_SECONDS), httpx.Limits(max_connections=None)
    return httpx.AsyncClient(timeout=timeout, limits=limits, follow_redirects=False)


class PushSender:
    def __init__(self) -> None:
        self._client: httpx.AsyncClient | None = None
        self._opening = threading.Lock()

    async def send(self, keys: RoomKeys, recipient: Recipient, message: AlertMessage, seconds: int) -> Receipt:
        """The service may keep the message for `seconds`, while the device cannot be reached."""
        host = service_host(recipient.endpoint)
        client, request = await asyncio.to_thread(self._prepare, keys, recipient, message, seconds)
        import httpx

        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                response = await client.send(request, stream=True)  # so that a body of any size is left unread
                await response.aclose()
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError):
            return Receipt("busy", f"The room cannot reach {host}.")
        except (httpx.HTTPError, TimeoutError):
            return Receipt("silent", f"{host} did not answer.")
        detail = f"{host} answered {response.status_code}."
        return Receipt(_outcome_of(response.status_code), detail, _seconds_in(response.headers.get("retry-after", "")))

    async def close(self) -> None:
        if self._client:
            await self._client.aclose()

    def _prepare(
        self, keys: RoomKeys, recipient: Recipient, message: AlertMessage, seconds: int
    ) -> "tuple[httpx.AsyncClient, httpx.Request]":
        import httpx

        with self._opening:
            self._client = self._client or open_client()
        period = int(time.time()) // _SIGNATURE_SECONDS
        headers = {
            "authorization": _signature(keys, service_host(recipient.endpoint), recipient.site, period),
            "content-encoding": "aes128gcm",
            "content-type": "application/octet-stream",
            "ttl": str(seconds),
            "urgency": "high",  # or a sleeping phone may leave it for hours
            # The service reads this, and a private table's id is the key to its seats.
            "topic": hashlib.sha256(f"{recipient.auth} {message.tag}".encode()).hexdigest()[:32],
        }
        body = encrypt(keys, recipient, msgspec.json.encode(message))
        timeout = {"timeout": self._client.timeout.as_dict()}
        return self._client, httpx.Request(
            "POST", recipient.endpoint, headers=headers, content=body, extensions=timeout
        )


@lru_cache(1)
def _library(keys: RoomKeys) -> "webpush.WebPush":
    from webpush import WebPush

    return WebPush(keys.private_pem.encode(), keys.public_pem.encode())


@lru_cache(64)
def _signature(keys: RoomKeys, host: str, site: str, _period: int) -> str:
    """It names an address at which the service's operator could write to ours."""
    from pydantic import AnyHttpUrl

    service = AnyHttpUrl(f"https://{host}")
    return str(_library(keys).vapid.get_authorization_header(service, f"webmaster@{site}", 12 * _SIGNATURE_SECONDS))


def _outcome_of(status: int) -> Outcome:
    if 200 <= status < 300:
        return "accepted"
    if status in (404, 410):
        return "gone"
    if status in (502, 504):  # from a gateway, which may have passed the message on
        return "silent"
    return "busy" if status == 429 or status >= 500 else "refused"


def _seconds_in(retry_after: str) -> int:
    try:
        if retry_after.isdecimal():
            return int(retry_after)
        return round(parsedate_to_datetime(retry_after).replace(tzinfo=UTC).timestamp() - time.time())
    except ValueError:
        return 0
