"""How a tournament is to be played. It is the body that opens one, and a stored format."""

from typing import Annotated, Any, Literal

from msgspec import Meta, field

from backroom.club.requests import Request, Word

Format = Literal["knockout", "league", "swiss"]

MOST_ENTRANTS: dict[Format, int] = {"knockout": 128, "league": 20, "swiss": 128}
MOST_SWISS_ROUNDS = 15
FORTNIGHT_MINUTES = 14 * 24 * 60
_YEAR_2100 = 4_102_444_800

Length = Annotated[int, Meta(ge=1, le=100)]
_Lengths = Annotated[
    tuple[Length, ...],
    Meta(min_length=1, max_length=20, description="The points that win a match, by round. The last serves the rest."),
]


class TournamentPlan(Request):
    title: Word
    game: Word
    format: Format = "knockout"
    lengths: _Lengths = (5,)
    final_length: Annotated[Length, Meta(description="For the final of a knockout.")] | None = None
    consolation: Annotated[bool, Meta(description="In a knockout, for all who lose their first match.")] = True
    consolation_length: Annotated[Length, Meta(description="By default, the first round's.")] | None = None
    rounds: Annotated[int, Meta(ge=0, le=MOST_SWISS_ROUNDS, description="Of a Swiss; 0 suits the entry.")] = 0
    seeding: Literal["rating", "random"] = "rating"
    rated: bool = False
    on_boards: Annotated[bool, Meta(description="No table opens, and the director enters each result.")] = False
    starts_at: Annotated[int, Meta(ge=0, le=_YEAR_2100, description="Unix seconds.")] | None = None
    no_show_minutes: Annotated[int, Meta(ge=1, le=FORTNIGHT_MINUTES, description="To sit down at a table.")] = 10
    options: Annotated[dict[str, Any], Meta(description="Of each table, such as its clock.")] = field(
        default_factory=dict
    )
