"""Which matches a report is on, and which decisions a search is for. A field that is absent lets everything through."""

from typing import Annotated, Literal

from msgspec import Meta

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.games.backgammon.position import LONGEST_TEXT
from backroom.games.backgammon.variants import variant_named
from backroom.study.backgammon.coach.themes import THEMES
from backroom.study.backgammon.kinds import PositionKind
from backroom.study.backgammon.review.decisions import CubeError
from backroom.study.backgammon.season.index import Holder, Task

Result = Literal["won", "lost", "neither"]
LuckBand = Literal["very-bad", "bad", "even", "good", "very-good"]

_Day = Annotated[str, Meta(pattern="^[0-9]{4}-[0-9]{2}-[0-9]{2}$")]
_Words = Annotated[str, Meta(max_length=200)]
_Loss = Annotated[float, Meta(ge=0, le=1000)]
_Points = Annotated[int, Meta(ge=1, le=99)]
_Pips = Annotated[int, Meta(ge=-999, le=999)]


class MatchFilter(Record, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    text: _Words | None = None  # words from the names, the event, the site, or his notes and tags
    tag: _Words | None = None
    match: _Words | None = None  # its id
    opponent: _Words | None = None
    event: _Words | None = None  # empty for the matches that name none
    length: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    variant: _Words | None = None
    since: _Day | None = None
    until: _Day | None = None
    month: Annotated[str, Meta(pattern="^([0-9]{4}-[0-9]{2})?$")] | None = None  # empty for those with no date
    result: Result | None = None
    luck: LuckBand | None = None

    def __post_init__(self) -> None:
        if self.variant is not None:
            variant_named(self.variant)


class Search(MatchFilter, kw_only=True):
    """Scores, pips and the cube are from the player's own side, and a range includes both its ends."""

    task: Task | Literal["cube"] | None = None  # `cube` is doubling and taking together
    kind: PositionKind | None = None
    cube_error: CubeError | None = None
    idea: _Words | None = None
    loss_from: _Loss | None = None
    loss_to: _Loss | None = None
    cube: Annotated[int, Meta(ge=1, le=2**30)] | None = None  # its value, before any double that was to be answered
    holder: Holder | None = None
    score: Literal["money", "match", "crawford", "post-crawford"] | None = None
    needs_from: _Points | None = None
    needs_to: _Points | None = None
    opponent_needs_from: _Points | None = None
    opponent_needs_to: _Points | None = None
    dice: Annotated[str, Meta(pattern="^([1-6][1-6]|doublet)$")] | None = None
    pips_from: _Pips | None = None
    pips_to: _Pips | None = None
    lead_from: _Pips | None = None
    lead_to: _Pips | None = None
    like: Annotated[str, Meta(max_length=LONGEST_TEXT)] | None = None  # position text or an ID, the mover first
    order: Literal["loss", "date"] = "loss"  # the worst or the latest first. With `like`, the nearest come first

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.idea is not None and self.idea not in THEMES:
            raise BadInput(f"The ideas are {', '.join(THEMES)}.")
