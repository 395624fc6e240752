"""How a game is put into numbers. An encoding is given one seat's view and never the state, so it can leak nothing."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from backroom.core.prompts import Answer, Prompt


class Encoding(ABC):
    """One is made for each episode."""

    actions: ClassVar[tuple[str, ...]]  # their names, by number
    defaults: ClassVar[Mapping[str, object]]  # the options that make a short episode

    @abstractmethod
    def observe(self, view: Any) -> list[float]:
        """Always as many numbers, each from 0 to 1."""

    @staticmethod
    @abstractmethod
    def reward(options: Any, scores: Sequence[int], seat: int) -> float:
        """At the end of the episode."""

    @staticmethod
    def has_end(options: Any) -> bool:
        return True

    def legal(self, view: Any, prompt: Prompt) -> Collection[str]:
        return [choice.id for choice in prompt.choices]

    def take(self, action: str, view: Any, prompt: Prompt) -> Answer | None:
        """`None` if the answer needs further actions."""
        return Answer(action)


def one_hot(value: object, among: Iterable[object]) -> list[float]:
    return [each == value for each in among]


def many_hot(values: Collection[object], among: Iterable[object]) -> list[float]:
    return [each in values for each in among]


def sign(number: int) -> float:
    return float((number > 0) - (number < 0))
