"""The bodies of requests and answers, and the message that a browser is sent."""

from typing import Annotated, Literal

from msgspec import Meta

from backroom.core.records import Record
from backroom.runtime.requests import Request

AlertKind = Literal["turn", "challenge", "tournament", "clock"]
LONGEST_ENDPOINT = 2000


class BrowserKeys(Request):
    """In base64url, as `PushSubscription.toJSON` gives them."""

    p256dh: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{87}=?$(?!\n)")]
    auth: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22}(==)?$(?!\n)")]


class Subscribe(Request):
    endpoint: Annotated[str, Meta(max_length=LONGEST_ENDPOINT, description="At a browser's own push service.")]
    keys: BrowserKeys
    kinds: Annotated[frozenset[AlertKind] | None, Meta(description="If absent, those chosen before, or all.")] = None


class SubscriptionView(Record):
    endpoint: str
    kinds: list[AlertKind]
    created: float  # Unix seconds


class AlertSettings(Record):
    """Those of the sign-in that asks."""

    player: str
    server_key: Annotated[str, Meta(description="The `applicationServerKey` to subscribe with.")]
    subscription: SubscriptionView | None


class Attention(Record):
    subscribed: Annotated[bool, Meta(description="Whether you get alerts on any device.")]


class AlertMessage(Record):
    """What the service worker shows. It is made of names and deadlines, and never of a game's state."""

    title: str
    body: str
    path: str  # which a tap opens
    tag: str  # a later message with the same one takes its place
    due: float | None = None  # when his time runs out, in Unix seconds


class TrialResult(Record):
    accepted: Annotated[bool, Meta(description="Whether the push service took the message.")]
    detail: str
