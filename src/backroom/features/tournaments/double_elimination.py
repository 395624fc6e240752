"""The draw in which it takes two defeats to put an entrant out."""

from collections.abc import Sequence

from backroom.features.tournaments import knockout
from backroom.features.tournaments.knockout import PairOff, Places, Round
from backroom.features.tournaments.model import EntrantNumber


def draw(seeds: Sequence[EntrantNumber], pair_off: PairOff) -> list[Round]:
    """The losers' bracket halves its field in one round, and meets the main bracket's latest losers in the next."""
    main = knockout.main_bracket(seeds, pair_off)
    losers: list[Round] = []

    def play(places: Places) -> Places:
        losers.append(pair_off("losers", len(losers) + 1, places))
        return [pairing.winner for pairing in losers[-1]]

    survivors: Places = [pairing.loser for pairing in main[0]]
    for number, pairings in enumerate(main[1:]):
        fallen = _crossed_over([pairing.loser for pairing in pairings], number)
        survivors = play([place for facing in zip(fallen, play(survivors), strict=True) for place in facing])

    unbeaten = main[-1][0].winner
    finals = [pair_off("final", 1, [unbeaten, *survivors])]
    if unbeaten and finals[0][0].loser == unbeaten:
        finals.append(pair_off("final", 2, finals[0][0].sides))
    return [*main, *losers, *finals]


def _crossed_over(fallen: Places, number: int) -> Places:
    """Away from those whom they have beaten, and in another way from the round before, to put off second meetings."""
    half = len(fallen) // 2
    return [*fallen[half:], *fallen[:half]] if number % 2 else fallen[::-1]
