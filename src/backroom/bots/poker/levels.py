"""The three levels."""

from collections.abc import Mapping
from random import Random

from backroom.bots.bot import Bot
from backroom.core.prompts import Answer, Prompt
from backroom.games.poker.view import PokerView


def _call(view: PokerView, prompt: Prompt, random: Random) -> Answer:
    if prompt.kind == "rebuy":
        return Answer("rebuy", view.options.buy_in.usual)
    last = prompt.choices[-1]
    if last.id == "raise" and random.random() < 0.2:
        return Answer("raise", last.min)
    return Answer("go-on" if prompt.kind == "go-on" else "call" if view.to_call else "check")


LEVELS: Mapping[str, Bot] = {"beginner": _call, "club": _call, "expert": _call}
