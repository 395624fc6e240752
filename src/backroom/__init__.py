"""Backroom: a games room, and a library for those who study its games.

>>> import backroom
>>> backroom.hint(backroom.Position().roll(3, 1))[0].play
<Play 8/5 6/5>

The names in `__all__` are public, and docs/library.md describes them. Every module but `backroom.envs` is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "GAMES",
    "VARIANTS",
    "Action",
    "Alternative",
    "BadInput",
    "Chances",
    "Choice",
    "CubeAction",
    "Decision",
    "DuelResult",
    "Evaluation",
    "Evaluations",
    "Hand",
    "HandEquity",
    "Hint",
    "Hold",
    "Match",
    "MatchGame",
    "Performance",
    "Play",
    "PokerDecision",
    "PokerHand",
    "PokerMove",
    "PokerReview",
    "Position",
    "Review",
    "Table",
    "__version__",
    "bot_levels",
    "cube_action",
    "duel",
    "envs",
    "evaluate",
    "evaluate_many",
    "hand_equities",
    "hint",
    "machine_return",
    "rank_doublets",
    "rank_hand",
    "read_match",
    "read_position",
    "read_range",
    "review",
    "review_hands",
    "roll_out_cube",
    "roll_out_plays",
    "value_holds",
]

# Most of these bring in NumPy and Numba, so each is imported when it is first used.
_HOMES = {
    "core.errors": ("BadInput",),
    "library.analysis": (
        *("Chances", "CubeAction", "Evaluation", "Hint"),
        *("cube_action", "evaluate", "hint", "rank_doublets", "roll_out_cube", "roll_out_plays"),
    ),
    "library.bulk_evaluation": ("Evaluations", "evaluate_many"),
    "library.catalogue": ("GAMES", "VARIANTS", "bot_levels"),
    "library.duels": ("DuelResult", "duel"),
    "library.matches": ("Action", "Match", "MatchGame", "read_match", "read_position"),
    "library.poker": ("Hand", "HandEquity", "hand_equities", "rank_hand", "read_range"),
    "library.poker_review": ("PokerDecision", "PokerHand", "PokerMove", "PokerReview", "review_hands"),
    "library.position": ("Play", "Position"),
    "library.reviews": ("Alternative", "Decision", "Performance", "Review", "review"),
    "library.table": ("Choice", "Table"),
    "library.videopoker": ("Hold", "machine_return", "value_holds"),
}

if TYPE_CHECKING:
    from backroom import envs
    from backroom.core.errors import BadInput
    from backroom.library.analysis import (
        Chances,
        CubeAction,
        Evaluation,
        Hint,
        cube_action,
        evaluate,
        hint,
        rank_doublets,
        roll_out_cube,
        roll_out_plays,
    )
    from backroom.library.bulk_evaluation import Evaluations, evaluate_many
    from backroom.library.catalogue import GAMES, VARIANTS, bot_levels
    from backroom.library.duels import DuelResult, duel
    from backroom.library.matches import Action, Match, MatchGame, read_match, read_position
    from backroom.library.poker import Hand, HandEquity, hand_equities, rank_hand, read_range
    from backroom.library.poker_review import PokerDecision, PokerHand, PokerMove, PokerReview, review_hands
    from backroom.library.position import Play, Position
    from backroom.library.reviews import Alternative, Decision, Performance, Review, review
    from backroom.library.table import Choice, Table
    from backroom.library.videopoker import Hold, machine_return, value_holds

    __version__: str
else:

    def __getattr__(name):
        if name == "__version__":
            return import_module("importlib.metadata").version(__name__)
        if name == "envs":
            return import_module(f"{__name__}.envs")
        for home, names in _HOMES.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"{__name__}.{home}"), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
