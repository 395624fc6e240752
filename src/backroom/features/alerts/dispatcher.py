"""Finds the alerts that are due, and sends each once.

It works from what is committed, on a timer, so an action does nothing for it. An alert is marked as told before it
is sent. It is unmarked only if the push service has certainly not taken it, and is then worked out afresh.
"""

import asyncio
import logging
from functools import cache, partial

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from backroom.core.game import Games
from backroom.core.records import Record
from backroom.features.accounts import access
from backroom.features.alerts import repository
from backroom.features.alerts.repository import Mark, Subscription, Unseen
from backroom.features.alerts.table_alerts import Alert, alerts_for
from backroom.features.alerts.views import AlertMessage
from backroom.features.alerts.web_push import PushSender, Receipt, RoomKeys
from backroom.runtime import repository as table_repository
from backroom.runtime.clock import RoomClock
from backroom.runtime.live.table_cache import TableCache
from backroom.store import players

log = logging.getLogger(__name__)

MOST_AT_ONCE = 100  # tables in one look, and messages on their way
MOST_FAILURES = 10  # in a row, after which a refusal ends the subscription
SHORTEST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 15, 3600
_LAST_SECONDS = 2  # for the messages that are on their way when the room closes


class _Step(Record):
    """What a look at a table came to, for one subscription."""

    unseen: Unseen
    mark: Mark
    alert: Alert | None = None


class Dispatcher:
    def __init__(self, table_cache: TableCache) -> None:
        self._database, self._games, self._clock = table_cache.database, table_cache.games, table_cache.clock
        self._sender = PushSender()
        self.sending: set[asyncio.Task[None]] = set()

    async def look(self) -> None:
        """Starts the sending, and does not wait for it."""
        steps = await self._database.read(_plan, self._games, self._clock, MOST_AT_ONCE - len(self.sending))
        if steps and (keys := await self._database.read(repository.room_keys)):
            for step in await self._database.write(_claim, steps):
                if step.alert:
                    self.sending.add(task := asyncio.create_task(self._deliver(keys, step, step.alert)))
                    task.add_done_callback(self.sending.discard)

    async def send(self, keys: RoomKeys, subscription: Subscription, message: AlertMessage, seconds: int) -> Receipt:
        receipt = await self._sender.send(keys, subscription.recipient, message, seconds)
        if receipt.outcome not in ("accepted", "gone"):
            log.warning("An alert failed: %s", receipt.detail)
        if receipt.outcome != "accepted" or subscription.failures:
            await self._database.write(_note_receipt, subscription, receipt, self._clock.now())
        return receipt

    async def close(self) -> None:
        if self.sending:
            _, late = await asyncio.wait(self.sending, timeout=_LAST_SECONDS)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)
        await self._sender.close()

    async def _deliver(self, keys: RoomKeys, step: _Step, alert: Alert) -> None:
        subscription, table_id = step.unseen.subscription, step.unseen.table_id
        try:
            if (await self.send(keys, subscription, alert.message, alert.seconds)).outcome == "busy":
                untold = Mark(told=step.unseen.mark.told)
                await self._database.write(repository.move_mark, subscription.sign_in, table_id, step.mark, untold)
        except Exception:
            log.exception("An alert may not have been sent.", extra={"table": table_id})


def _plan(connection: Connection, games: Games, clock: RoomClock, limit: int) -> list[_Step]:
    now, load = clock.now(), cache(partial(table_repository.load, connection, games))
    steps = []
    for unseen in repository.unseen(connection, now, limit):
        subscription = unseen.subscription
        try:
            stored = load(unseen.table_id)
            alerts = alerts_for(connection, stored, subscription.player, clock, unseen.updated_at)
        except SQLAlchemyError:
            raise
        except Exception:  # it is passed over until it changes, or it would hold up everybody's alerts
            log.exception("A table could not be looked at for alerts.", extra={"table": unseen.table_id})
            steps.append(_Step(unseen, Mark(unseen.seq, told=unseen.mark.told)))
            continue
        wanted = [each for each in alerts if each.kind in subscription.kinds]
        is_told = wanted and _is_admitted(connection, subscription)
        steps.append(_step(unseen, stored.table.seq, wanted if is_told else [], now))
    return steps


def _step(unseen: Unseen, seq: int, alerts: list[Alert], now: int) -> _Step:
    """Of two that are due together, only the more pressing is sent."""
    due = [alert for alert in alerts if alert.starts_at <= now]
    news = [alert for alert in due if alert.subject not in unseen.mark.told.split("\n")]
    wake_at = min((alert.starts_at for alert in alerts if alert.starts_at > now), default=None)
    return _Step(unseen, Mark(seq, wake_at, "\n".join(alert.subject for alert in due)), news[-1] if news else None)


def _is_admitted(connection: Connection, subscription: Subscription) -> bool:
    person, invited = players.find(connection, subscription.player), players.is_invited(connection, subscription.player)
    visitor = access.Visitor(person, invited, subscription.sign_in, "sign-in") if person else None
    return access.refusal(access.read_settings(connection).door, visitor) is None


def _claim(connection: Connection, steps: list[_Step]) -> list[_Step]:
    def is_ours(step: _Step) -> bool:
        unseen = step.unseen
        return repository.move_mark(connection, unseen.subscription.sign_in, unseen.table_id, unseen.mark, step.mark)

    return [step for step in steps if is_ours(step)]


def _note_receipt(connection: Connection, sent_to: Subscription, receipt: Receipt, now: int) -> None:
    current = repository.find(connection, sent_to.sign_in)
    if current is None or current.recipient.endpoint != sent_to.recipient.endpoint:
        return
    if receipt.outcome == "accepted":
        repository.set_failures(connection, current.sign_in, 0, 0)
    elif receipt.outcome == "gone":
        repository.unsubscribe(connection, current.sign_in)
    elif current.retry_at <= now:  # or this is one of several that failed together
        failures = current.failures + 1
        if receipt.outcome == "refused" and failures >= MOST_FAILURES:
            repository.unsubscribe(connection, current.sign_in)
        else:
            wait = min(max(receipt.retry_seconds, SHORTEST_RETRY_SECONDS << current.failures), LONGEST_RETRY_SECONDS)
            repository.set_failures(connection, current.sign_in, failures, now + wait * 1000)
