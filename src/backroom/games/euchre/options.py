"""How a game of euchre is played."""

from typing import Annotated, Literal

from msgspec import Meta

from backroom.core.records import Options

Scoring = Literal["house", "standard"]

HIGHEST_TARGET = 100


class EuchreOptions(Options):
    scoring: Annotated[
        Scoring, Meta(description="House scoring gives 2 for three or four tricks alone, and 4 to defenders with five.")
    ] = "house"
    target: Annotated[int, Meta(ge=1, le=HIGHEST_TARGET, description="The points that win the game.")] = 10
    stick_the_dealer: Annotated[bool, Meta(description="If all others pass twice, the dealer must name trump.")] = False
    defend_alone: Annotated[bool, Meta(description="One defender may take on a lone maker, for 4 points.")] = False
    canadian_loner: Annotated[bool, Meta(description="The dealer's partner may order it up only alone.")] = False
    farmers_hand: Annotated[bool, Meta(description="A hand of only nines and tens may ask for a new deal.")] = False
