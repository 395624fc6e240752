"""What a bot is."""

from collections.abc import Callable
from random import Random
from typing import Any

from backroom.core.prompts import Answer, Prompt

Bot = Callable[[Any, Prompt, Random], Answer]
"""Takes its own seat's view, its prompt and a source of whims. It may be called from several threads at once."""


def random_bot(view: object, prompt: Prompt, random: Random) -> Answer:
    choice = random.choice(prompt.choices)
    if choice.min is None or choice.max is None:
        return Answer(choice.id)
    return Answer(choice.id, random.randint(choice.min, choice.max))
