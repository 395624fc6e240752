"""QR codes, with which a phone opens one of the room's pages."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from msgspec import Meta

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.web.addresses import RoomAddress, is_loopback
from backroom.web.bodies import answer, documented
from backroom.web.limits import Rate
from backroom.web.request import address_of, limiter_of, service_of

QR_CODES_BY_ADDRESS = Rate("QR codes", 120, 60)
LONGEST_ADDRESS = 300

router = APIRouter(prefix="/api", tags=["room"])

OwnPath = Annotated[str, Query(pattern=r"^/[!-~]*$", description="A page of the room, with any query.")]


class QrCode(Record):
    address: str
    image: Annotated[str, Meta(description="An SVG, as a `data:` address.")]
    local: Annotated[bool, Meta(description="Only the room's own machine can open the address.")]


@router.get("/qr-code", **documented(QrCode))
async def qr_code(request: Request, path: OwnPath) -> Response:
    """A QR code that leads to a page. On the room's own machine it gives the address that phones can reach."""
    limiter_of(request).spend(QR_CODES_BY_ADDRESS, address_of(request))
    origin = str(request.base_url).rstrip("/")
    is_local = is_loopback(request.url.hostname or "")
    is_here = is_local and request.client is not None and is_loopback(request.client.host)
    if is_here and (better := service_of(request, RoomAddress).for_phones()):
        origin, is_local = better[0], False
    if len(address := origin + path) > LONGEST_ADDRESS:
        raise BadInput(f"The address in a QR code has at most {LONGEST_ADDRESS} characters.")
    return answer(QrCode(address, await asyncio.to_thread(_draw, address), is_local))


def _draw(address: str) -> str:
    import segno

    return segno.make_qr(address, error="M").svg_data_uri(light="#fff", omitsize=True)
