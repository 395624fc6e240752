"""The three levels. They think alike, and differ in their style."""

from collections.abc import Mapping
from functools import partial
from random import Random

from backroom.bots.bot import Bot
from backroom.bots.poker.spot import Spot
from backroom.bots.poker.style import BEGINNER, CLUB, EXPERT, Style
from backroom.bots.poker.tactics import decide
from backroom.core.prompts import Answer, Prompt
from backroom.games.poker.view import PokerView


def _answer(style: Style, view: PokerView, prompt: Prompt, random: Random) -> Answer:
    if prompt.kind == "bet":
        return decide(Spot(style, view, prompt, random))
    return Answer(prompt.choices[0].id, view.options.buy_in.usual if prompt.kind == "rebuy" else None)


LEVELS: Mapping[str, Bot] = {
    "beginner": partial(_answer, BEGINNER),
    "club": partial(_answer, CLUB),
    "expert": partial(_answer, EXPERT),
}
