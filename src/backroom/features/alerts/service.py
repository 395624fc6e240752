"""A player's subscriptions, whether he is away, and the loop that sends his alerts."""

import asyncio
import itertools

from sqlalchemy import Connection

from backroom.features.accounts.access import Visitor
from backroom.features.alerts import repository, web_push
from backroom.features.alerts.dispatcher import Dispatcher
from backroom.features.alerts.views import AlertMessage, AlertSettings, Subscribe, SubscriptionView, TrialResult
from backroom.features.alerts.web_push import Recipient, RoomKeys
from backroom.runtime.errors import NotFound
from backroom.runtime.live.pubsub import surviving_faults
from backroom.runtime.live.table_cache import TableCache
from backroom.runtime.model.events import PlayerId

AWAY_SECONDS = 25  # with no word from a page that he is looking at, which sends one every 10
LOOK_EVERY_SECONDS = 2
_LOOKS_BETWEEN_TIDYING = 1800
_TRIAL = AlertMessage("Alerts are working", "You will get them while you are away.", "/settings#alerts", "trial")
_TRIAL_SECONDS = 60


class AlertService:
    def __init__(self, table_cache: TableCache) -> None:
        self._database, self._clock, self._node = table_cache.database, table_cache.clock, table_cache.node
        self.dispatcher = Dispatcher(table_cache)
        self._seen: set[PlayerId] = set()  # since the last look

    async def settings(self, visitor: Visitor) -> AlertSettings:
        subscription = await self._database.read(repository.find, visitor.digest)
        shown = subscription.view() if subscription else None
        return AlertSettings(visitor.person.id, (await self._keys()).server_key, shown)

    async def subscribe(self, visitor: Visitor, asked: Subscribe, site: str) -> AlertSettings:
        web_push.service_host(asked.endpoint)
        recipient = Recipient(asked.endpoint, asked.keys.p256dh, asked.keys.auth, site)
        await asyncio.to_thread(web_push.encrypt, await self._keys(), recipient, b"")  # to refuse bad keys now
        await self._database.write(repository.subscribe, visitor.digest, recipient, asked.kinds, self._away_at())
        return await self.settings(visitor)

    async def unsubscribe(self, visitor: Visitor) -> None:
        await self._database.write(repository.unsubscribe, visitor.digest)

    async def send_trial(self, visitor: Visitor) -> TrialResult:
        subscription = await self._database.read(repository.find, visitor.digest)
        if subscription is None:
            raise NotFound("Alerts are off on this device.")
        receipt = await self.dispatcher.send(await self._keys(), subscription, _TRIAL, _TRIAL_SECONDS)
        return TrialResult(receipt.outcome == "accepted", receipt.detail)

    async def see(self, player: PlayerId) -> bool:
        """Notes that he is looking at the room, and says whether that holds back any alerts."""
        if is_subscribed := bool(await self._database.read(repository.of_player, player)):
            self._seen.add(player)
        return is_subscribed

    async def look(self) -> None:
        if self._seen:
            seen, self._seen = list(self._seen), set()
            await self._database.write(repository.note_present, seen, self._away_at())
        if self._node.is_senior:  # which only saves work
            await self.dispatcher.look()

    async def run(self) -> None:
        try:
            for looks in itertools.count(1):
                await asyncio.sleep(LOOK_EVERY_SECONDS)
                with surviving_faults("Sending alerts"):
                    await self.look()
                    if looks % _LOOKS_BETWEEN_TIDYING == 0:
                        await self._database.write(repository.forget_finished_tables)
        finally:
            await self.dispatcher.close()

    def _away_at(self) -> int:
        return self._clock.now() + AWAY_SECONDS * 1000

    async def _keys(self) -> RoomKeys:
        stored = await self._database.read(repository.room_keys)
        return stored or await self._database.write(repository.adopt_keys, await asyncio.to_thread(web_push.make_keys))


def export_player(connection: Connection, player: PlayerId) -> list[SubscriptionView]:
    """Without the browsers' keys, as an export has no token."""
    return [subscription.view() for subscription in repository.of_player(connection, player)]


def forget_player(connection: Connection, player: PlayerId) -> None:
    repository.unsubscribe_everywhere(connection, player)
