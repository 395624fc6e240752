"""What makes one level of bot play differently from another."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    heed: float  # how far it believes what the betting suggests, from 0 to 1
    boards: int  # sampled for each equity; with few, it misjudges
    looseness: float  # equity that it imagines when it calls
    timidity: float  # equity that it wants to spare before it bets
    limping: float  # how often it only calls with a hand that is worth opening
    bluffing: float  # 1 is the full rate


BEGINNER = Style(heed=0.2, boards=25, looseness=0.1, timidity=0.2, limping=0.75, bluffing=0.3)
CLUB = Style(heed=0.5, boards=80, looseness=0.03, timidity=0.12, limping=0.3, bluffing=0.5)
EXPERT = Style(heed=0.95, boards=800, looseness=0.0, timidity=0.0, limping=0.0, bluffing=1.0)
