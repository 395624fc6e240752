"""Answers that are the same for all of a table's spectators, kept until there is news."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable, Sized
from operator import is_
from typing import Any, Generic, TypeVar

T = TypeVar("T", bound=Sized)

_MOST_KEPT = 8
_LONGEST_KEPT = 500_000  # characters


class SharedAnswers(Generic[T]):
    def __init__(self) -> None:
        self._answers: dict[Hashable, tuple[tuple[object, ...], asyncio.Task[T]]] = {}

    async def get(
        self, key: Hashable, build: Callable[[], Coroutine[Any, Any, T]], valid_for: tuple[object, ...] = ()
    ) -> T:
        """An answer is shared among those who give the same key, and the very same objects as `valid_for`."""
        kept = self._answers.get(key)
        if kept is None or not all(map(is_, kept[0], valid_for)):
            kept = self._answers[key] = valid_for, asyncio.create_task(build())
            kept[1].add_done_callback(lambda task: self._forget_if_unfit(key, task))
            if len(self._answers) > _MOST_KEPT:
                del self._answers[next(iter(self._answers))]
        return await asyncio.shield(kept[1])

    def clear(self) -> None:
        self._answers.clear()

    def _forget_if_unfit(self, key: Hashable, task: asyncio.Task[T]) -> None:
        if task.cancelled() or task.exception() or len(task.result()) > _LONGEST_KEPT:
            self._answers.pop(key, None)
