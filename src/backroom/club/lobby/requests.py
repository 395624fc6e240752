"""What a player asks of the lobby. These are also the bodies of its routes."""

from typing import Annotated, Any

from msgspec import Meta

from backroom.club.requests import Command, Commitment, Nonce, Request, Word
from backroom.core.stakes import Chips

ID_PATTERN = r"^[a-z0-9]{1,32}$"
Id = Annotated[str, Meta(pattern=ID_PATTERN)]


class Enquiry(Request):
    game: Word
    options: dict[str, Any] | None = None


class Proposal(Enquiry):
    buy_in: Chips | None = None
    commitment: Commitment | None = None
    nonce: Nonce | None = None


class Pairing(Proposal):
    players: Annotated[int, Meta(ge=2, le=16, description="How many seats; by default, the fewest.")] | None = None


class Challenge(Proposal, kw_only=True):
    player: Id
    command: Command | None = None


class Remark(Request):
    text: str


class Complaint(Request):
    player: Id
    reason: str
