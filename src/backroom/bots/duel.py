"""Sets two bots against each other. Each round is played twice on the same chance, with the seats exchanged."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import fmean, stdev
from typing import Any

from backroom.bots.bot import Bot, Luck
from backroom.bots.registry import bot_for, bots_of
from backroom.core.errors import BadInput
from backroom.core.game import Game
from backroom.core.local_table import LocalTable, draw
from backroom.core.prompts import Answer, Ask, Prompt, Result
from backroom.core.records import Options, Record
from backroom.engine.workers import Workers, on_this_machine
from backroom.games.registry import GAMES

FEWEST_GAMES, MOST_GAMES = 1, 10_000_000
_MOST_GAMES_IN_A_JOB = 16


class DuelResult(Record):
    games: int
    mean: float  # the first bot's points less the second's, per game; or matches won less lost, per match
    se: float


class _Plan(Record):
    seed: int
    match: int
    keep_luck: bool


@dataclass(frozen=True)
class Contestant:
    """A registered bot, which goes to another machine by its name alone."""

    game_key: str
    level: str

    def __post_init__(self) -> None:
        bot_for(self.game_key, self.level)

    def __call__(self, view: Any, prompt: Prompt, random: Random) -> Answer:
        return bot_for(self.game_key, self.level)(view, prompt, random)


def play_round(table: LocalTable, bots: Sequence[Bot], random: Random, luck_of: Luck | None = None) -> float:
    """Plays one game or hand, with `bots` taking the seats in turn. Gives the even seats' luck."""
    game, luck = table.game, 0.0
    before = game.rounds_played(table.state)
    while game.rounds_played(table.state) == before and not isinstance(pending := game.pending(table.state), Result):
        if isinstance(pending, Ask):
            prompt = pending.prompts[0]
            view = game.view(table.state, prompt.participant)
            table.act(prompt.participant, bots[prompt.participant % len(bots)](view, prompt, random))
        else:
            outcome = draw(pending, table.random)
            luck += luck_of(table, outcome) if luck_of else 0
            table.apply(game.resolve(table.state, outcome))
    return luck


def duel(
    game: Game[Any, Any],
    first: Bot,
    second: Bot,
    games: int,
    seed: int = 0,
    options: Mapping[str, object] | None = None,
    report: Callable[[int], None] = lambda done: None,
    workers: Workers | None = None,
    *,
    match: int = 0,
    keep_luck: bool = False,
) -> DuelResult:
    """`match` asks for whole matches to so many points. A seed gives the same result on any number of workers."""
    if not FEWEST_GAMES <= games <= MOST_GAMES:
        raise BadInput(f"A duel is {FEWEST_GAMES} to {MOST_GAMES:,} games, not {games}.")
    if match and not game.team_size:
        raise BadInput(f"{game.name} is not played in matches.")
    usual = game.match_options(match) if match else bots_of(game.key).duel_round(game).options
    given = options or {}
    settled = game.read_options({**given, **usual} if match else {**usual, **given})
    play = partial(_margins, game.key, settled, (first, second), _Plan(seed, match, keep_luck))
    margins: list[float] = []
    with nullcontext(workers) if workers else on_this_machine() as pool:
        size = 1 if match else max(1, min(games // pool.backlog, _MOST_GAMES_IN_A_JOB))
        for some in pool.in_order(partial(play, range(games)[at : at + size]) for at in range(0, games, size)):
            margins += some
            report(len(margins))
    # The two games of a pair share their luck, so it is the pairs that are independent.
    samples = [fmean(margins[n : n + 2]) for n in range(0, games, 2)] if games >= 4 else margins
    return DuelResult(games, fmean(margins), stdev(samples) / len(samples) ** 0.5 if games > 1 else 0.0)


def _margins(game_key: str, options: Options, bots: tuple[Bot, Bot], plan: _Plan, numbers: range) -> list[float]:
    game, margins = GAMES[game_key], []
    duel_round = bots_of(game_key).duel_round(game)
    luck_of = None if plan.keep_luck else duel_round.luck
    for number in numbers:
        pair, exchanged = divmod(number, 2)
        table = LocalTable(game, options, duel_round.players, Random(f"chance {plan.seed} {pair}"))
        play = partial(play_round, table, bots[::-1] if exchanged else bots, Random(f"whims {plan.seed} {number}"))
        luck = play(luck_of)
        if plan.match:
            while not isinstance(result := game.pending(table.state), Result):
                # Each game has dice of its own, so that the two matches are in step again however the last one went.
                table.random = Random(f"chance {plan.seed} {pair} {game.rounds_played(table.state)}")
                luck += play(luck_of)
            margin = 1.0 if result.scores[0] > result.scores[1] else -1.0
        else:
            margin = duel_round.margin(table)
        margins.append(luck - margin if exchanged else margin - luck)
    return margins
