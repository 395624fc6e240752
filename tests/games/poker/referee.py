"""PokerKit, taught the five kinds that it does not come with."""

import pytest

from backroom.games.poker.variants import VARIANTS
from backroom.study.poker.phh import CODES

pokerkit = pytest.importorskip("pokerkit")

_STRUCTURES = {
    "limit": pokerkit.BettingStructure.FIXED_LIMIT,
    "pot-limit": pokerkit.BettingStructure.POT_LIMIT,
    "no-limit": pokerkit.BettingStructure.NO_LIMIT,
}
_HANDS = {
    "holdem": (pokerkit.StandardHighHand,),
    "omaha": (pokerkit.OmahaHoldemHand,),
    "omaha-hi-lo": (pokerkit.OmahaHoldemHand, pokerkit.OmahaEightOrBetterLowHand),
}


def _kind(game, betting):
    base = pokerkit.FixedLimitTexasHoldem if betting == "limit" else pokerkit.NoLimitTexasHoldem
    size = VARIANTS[game].hole_cards
    traits = {"betting_structure": _STRUCTURES[betting], "hand_types": _HANDS[game], "hole_dealing_count": size}
    return type("Kind", (base,), traits)


class HandHistory(pokerkit.HandHistory):
    """Its own FO/8 lets a player bet the pot, so that is replaced too."""

    game_types = {code: _kind(*kind) for code, kind in CODES.items()}  # noqa: RUF012
    required_field_names = {  # noqa: RUF012
        code: pokerkit.HandHistory.required_field_names["FT" if betting == "limit" else "NT"]
        for code, (_, betting) in CODES.items()
    }
