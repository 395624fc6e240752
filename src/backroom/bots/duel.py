"""Sets two bots against each other. Each round is played twice on the same chance, with the seats exchanged."""

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import fmean, stdev
from typing import Any

from backroom.bots.bot import Bot
from backroom.bots.registry import roster_of
from backroom.core.errors import BadInput
from backroom.core.game import Game
from backroom.core.local_table import LocalTable
from backroom.core.prompts import Ask
from backroom.core.records import Record

FEWEST_GAMES, MOST_GAMES = 1, 10_000_000
_PAIRS_AT_ONCE = 64


class DuelResult(Record):
    games: int
    mean: float  # the first bot's points less the second's, per game
    se: float


def play_round(table: LocalTable, bots: Sequence[Bot], whims: Random) -> None:
    """Plays one game or hand, with `bots` taking the seats in turn."""
    game = table.game
    while isinstance(pending := table.advance(), Ask) and not game.rounds_played(table.state):
        prompt = pending.prompts[0]
        view = game.view(table.state, prompt.participant)
        table.act(prompt.participant, bots[prompt.participant % len(bots)](view, prompt, whims))


def duel(
    game: Game[Any, Any],
    first: Bot,
    second: Bot,
    games: int,
    seed: int = 0,
    options: Mapping[str, object] | None = None,
    report: Callable[[int], None] = lambda done: None,
) -> DuelResult:
    """A seed gives the same result on any number of cores."""
    if not FEWEST_GAMES <= games <= MOST_GAMES:
        raise BadInput(f"A duel is {FEWEST_GAMES} to {MOST_GAMES:,} games, not {games}.")
    bout = roster_of(game.key).bout(game)
    settled = game.read_options({**bout.options, **(options or {})})

    def margin(number: int) -> float:
        pair, exchanged = divmod(number, 2)
        table = LocalTable(game, settled, bout.players, Random(f"chance {seed} {pair}"))
        play_round(table, (second, first) if exchanged else (first, second), Random(f"whims {seed} {number}"))
        return -bout.margin(table) if exchanged else bout.margin(table)

    margins: list[float] = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        while len(margins) < games:
            margins += pool.map(margin, range(len(margins), min(len(margins) + 2 * _PAIRS_AT_ONCE, games)))
            report(len(margins))
    # The two games of a pair share their luck, so it is the pairs that are independent.
    samples = [fmean(margins[n : n + 2]) for n in range(0, games, 2)] if games >= 4 else margins
    return DuelResult(games, fmean(margins), stdev(samples) / len(samples) ** 0.5 if games > 1 else 0.0)
