"""Tells a table's listeners of a new line. They share one watch and one reading, since there may be thousands."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from backroom.features.chat.views import ChatLine
from backroom.runtime.live.followers import Followers
from backroom.runtime.live.pubsub import PubSub, Watch
from backroom.runtime.live.shared_answers import SharedAnswers

_QUIET_SECONDS = 3600


class Channel:
    def __init__(self, pubsub: PubSub, topic: str) -> None:
        self.posts, self.listeners = 0, 0
        self.followers, self.shared = Followers(), SharedAnswers[list[ChatLine]]()
        self._pubsub, self._watching = pubsub, ExitStack()
        self._task = asyncio.create_task(self._pass_on(self._watching.enter_context(pubsub.watch(topic))))

    def close(self) -> None:
        self._task.cancel()
        self._watching.close()

    async def _pass_on(self, watch: Watch) -> None:
        while not self._pubsub.closing:
            if await watch.wait(_QUIET_SECONDS) or self._pubsub.closing:
                self.posts += 1
                self.shared.clear()
                self.followers.wake()


class Channels:
    def __init__(self, pubsub: PubSub) -> None:
        self._pubsub = pubsub
        self._open: dict[str, Channel] = {}

    @contextmanager
    def listen(self, topic: str) -> Iterator[Channel]:
        """Enter it before reading the store, and nothing committed after that reading can be missed."""
        channel = self._open[topic] = self._open.get(topic) or Channel(self._pubsub, topic)
        channel.listeners += 1
        try:
            yield channel
        finally:
            channel.listeners -= 1
            if not channel.listeners:
                self._open.pop(topic).close()
