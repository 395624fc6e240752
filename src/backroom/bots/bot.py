"""What a bot is, and what a family of games says about its bots."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from backroom.core.game import Game
from backroom.core.local_table import LocalTable
from backroom.core.prompts import Answer, Outcome, Prompt

Bot = Callable[[Any, Prompt, Random], Answer]
"""Takes its own seat's view, its prompt and a random generator. It may be called from several threads at once."""

Luck = Callable[[LocalTable, Outcome], float]
"""What an outcome is worth to the even seats, beside the average one. Over all outcomes it must come to nothing."""

_CONCESSIONS = ("accept", "drop", "decline", "cash-out")


def safe_answer(prompt: Prompt) -> Answer:
    """For a bot that has failed: the first choice that gives up no game. Games list their meekest choices first."""
    choice = next((each for each in prompt.choices if each.id not in _CONCESSIONS), prompt.choices[0])
    return Answer(choice.id, choice.min)


def random_bot(view: object, prompt: Prompt, random: Random) -> Answer:
    choice = random.choice(prompt.choices)
    if choice.min is None or choice.max is None:
        return Answer(choice.id)
    return Answer(choice.id, random.randint(choice.min, choice.max))


@dataclass(frozen=True)
class DuelRound:
    """One round of a duel. The first contestant has the even seats."""

    options: Mapping[str, object]
    players: int
    margin: Callable[[LocalTable], float]  # the even seats' points less the odd seats', once the round is over
    unit: str = "points a game"
    luck: Luck | None = None  # in the margin's units; at a match, a win is 1 and a loss -1


@dataclass(frozen=True)
class FamilyBots:
    levels: Mapping[str, Bot]  # weakest first
    default: str
    duel_round: Callable[[Game[Any, Any]], DuelRound]
    warm_up: Callable[[], None]  # compiles, or loads from the cache, all that the bots need to answer at once
    instant: Collection[str] = ()  # the levels that answer within a few milliseconds, and so wait for no search
    hurried: Mapping[str, Sequence[Bot]] = field(default_factory=dict)
    """By level, its stand-ins for a busy room. Each thinks less than the one before, and the last is the floor."""
