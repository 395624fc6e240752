"""Who is told what, when, and how often. The test moves the room's clock."""

import asyncio
import itertools
import threading

import pytest
from sqlalchemy import event

from backroom.features.accounts import credentials
from backroom.features.admin.settings import ClubSettingsChange
from backroom.features.alerts import dispatcher, repository, table_alerts
from backroom.features.alerts.service import AWAY_SECONDS
from backroom.features.alerts.views import BrowserKeys, Subscribe
from backroom.features.lobby.views import Challenge
from backroom.features.tournaments import commands, scheduler
from backroom.features.tournaments.commands import TournamentEntry
from backroom.features.tournaments.plan import TournamentPlan
from backroom.runtime.model.options import DAY
from backroom.store import heartbeat
from tests.club_driver import ClubDriver
from tests.people import add_member
from tests.push_service import HANG

pytestmark = pytest.mark.anyio


class Room:
    def __init__(self, driver, push_service):
        self.driver, self._push_service = driver, push_service
        self.ann, self.ben = driver.ann, driver.ben

    async def phone_of(self, player, *kinds):
        """He has turned alerts on, and put the phone away."""
        club = self.driver.club
        token = await self.driver.database.write(credentials.sign_in, player, "A phone")
        visitor = await club.accounts.token_cache.recognise(token)
        device = self._push_service.device((await club.alerts.settings(visitor)).server_key)
        asked = Subscribe(device.endpoint, BrowserKeys(**device.keys), frozenset(kinds) or None)
        await club.alerts.subscribe(visitor, asked, "club.example")
        await self.skip(AWAY_SECONDS)
        return device

    async def skip(self, seconds):
        """In one stride, with the room open throughout."""
        self.driver.wall_time += (seconds - 1) * 1000
        await self.driver.database.write(heartbeat.beat, self.driver.wall_time, seconds * 1000)
        await self.driver.pass_time(1)

    async def messages(self, device):
        alerts = self.driver.club.alerts
        await alerts.look()
        await asyncio.gather(*alerts.dispatcher.sending)
        return device.take()

    async def titles(self, device):
        return [message["title"] for message in await self.messages(device)]

    async def pass_turn_to(self, player, table_id):
        other = self.ben if player == self.ann else self.ann
        while prompt := (await self.driver.club.tables.show(other, table_id)).prompt:
            await self.driver.act(other, table_id, prompt.choices[0].id)

    async def anns_turn(self, **options):
        table_id = await self.driver.sit("standard", self.ann, self.ben, length=5, **options)
        await self.pass_turn_to(self.ann, table_id)
        return table_id

    async def subscriptions(self):
        return len(await self.driver.sql("SELECT 1 FROM alert_subscriptions"))


@pytest.fixture
def room(driver, push_service):
    return Room(driver, push_service)


async def test_each_turn_is_told_once_on_each_device_and_then_a_clock_that_runs_low(
    driver_on_each_database, push_service
):
    room = Room(driver := driver_on_each_database, push_service)
    phone, tablet, bens = [await room.phone_of(player) for player in (room.ann, room.ann, room.ben)]
    table_id = await room.anns_turn(days_per_move=1)
    due = driver.wall_time / 1000 + DAY
    body = f"{driver.club.tables.games['standard'].name} with Ben"
    turn = {"title": "Your turn", "body": body, "path": f"/tables/{table_id}", "tag": table_id, "due": due}
    assert (await room.messages(phone), tablet.take(), bens.take()) == ([turn], [turn], [])

    await driver.act(room.ben, table_id, "pause")  # the table changes, and the turn is the same
    await driver.restart()
    await room.skip(DAY * 3 // 4 - 1)
    assert await room.messages(phone) == []
    await room.skip(1)
    assert await room.messages(phone) == [turn | {"title": "Your time is running out"}]
    assert tablet.pushes[0].headers["ttl"] == str(DAY // 4)
    assert await room.messages(phone) == []

    await room.pass_turn_to(room.ben, table_id)
    await room.pass_turn_to(room.ann, table_id)
    assert await room.titles(phone) == ["Your turn"]


async def test_nothing_is_sent_while_he_looks_at_the_room_and_his_turn_is_told_when_he_goes(room):
    phone = await room.phone_of(room.ann)
    await room.anns_turn()
    for _ in range(3):
        assert await room.driver.club.alerts.see(room.ann)
        assert await room.titles(phone) == []
        await room.skip(AWAY_SECONDS - 1)
    assert await room.titles(phone) == []
    await room.skip(1)
    assert await room.titles(phone) == ["Your turn"]
    assert not await room.driver.club.alerts.see(room.ben)


async def test_he_gets_only_the_kinds_that_he_chose_and_never_two_for_one_turn_at_once(room):
    devices = [await room.phone_of(room.ann, *kinds) for kinds in (["turn"], ["clock"], ["challenge"], [])]
    await room.anns_turn(action_seconds=40)
    told = [await room.titles(device) for device in devices]
    assert told == [["Your turn"], ["Your time is running out"], [], ["Your time is running out"]]


async def test_a_bot_does_not_mind_waiting_but_a_clock_against_it_is_told(room):
    phone = await room.phone_of(room.ann)
    await room.driver.sit("standard", room.ann, "bot", length=5, bank_seconds=400)
    await room.driver.settle()
    assert await room.titles(phone) == []
    await room.skip(350)
    assert await room.titles(phone) == ["Your time is running out"]


async def test_a_table_that_is_paused_or_between_games_says_nothing(room):
    phone, driver = await room.phone_of(room.ann), room.driver
    paused, between = await room.anns_turn(), await room.anns_turn()
    await driver.act(room.ann, paused, "pause")
    await driver.act(room.ben, paused, "agree")
    extras = (await driver.club.tables.show(room.ann, between)).extras.choices
    await driver.act(room.ann, between, next(each.id for each in extras if each.id.startswith("resign")))
    await driver.act(room.ben, between, (await driver.club.tables.show(room.ben, between)).prompt.choices[0].id)
    assert (await driver.club.tables.show(room.ann, between)).prompt.kind == "go-on"
    assert await room.titles(phone) == []


async def test_an_alert_at_cards_is_the_same_whatever_was_dealt(room):
    phone, driver, seen = await room.phone_of(room.ann, "turn"), room.driver, []
    company = [room.ann, room.ben, driver.cy, await driver.guest("Di"), await driver.guest("Ed")]
    for game, count in itertools.product(("euchre", "holdem"), range(3)):
        table_id = await driver.sit(game, *company[: 4 if game == "euchre" else 5], action_seconds=0)
        while not (await driver.club.tables.show(room.ann, table_id)).prompt:
            for player in company[1:]:
                if prompt := (await driver.club.tables.show(player, table_id)).prompt:
                    stay = next(each.id for each in prompt.choices if each.id in ("pass", "call", "check"))
                    await driver.act(player, table_id, stay)
        seen += [str(message).replace(table_id, "ID") for message in await room.messages(phone)]
        assert len(seen) == count + 1 + 3 * (game == "holdem")
    assert len(set(seen)) == 2
    assert "Euchre with Ben, Cy and Di'" in seen[0]
    assert "with Ben, Cy and 2 others" in seen[-1]


async def test_a_challenge_is_told_unless_it_is_muted_or_stale(room, monkeypatch):
    phone, club = await room.phone_of(room.ann), room.driver.club
    monkeypatch.setattr(table_alerts, "wall_time", lambda: room.driver.wall_time)
    await club.chat.set_muted(room.ann, room.driver.cy, muted=True)
    await club.matchmaker.challenge(room.driver.cy, Challenge("standard", player=room.ann))
    table = await club.matchmaker.challenge(room.ben, Challenge("standard", player=room.ann))
    (message,) = await room.messages(phone)
    assert (message["title"], message["path"]) == ("Ben challenges you", f"/tables/{table.id}")
    assert await room.messages(phone) == []

    opened_at = (await room.driver.sql("SELECT max(updated_at) FROM tables"))[0][0]
    monkeypatch.setattr(table_alerts, "wall_time", lambda: opened_at + 3_600_000)
    assert await room.messages(await room.phone_of(room.ann)) == []


async def test_a_tournaments_table_is_told(room):
    phone, tournaments = await room.phone_of(room.ann, "tournament"), room.driver.club.tournaments
    director, _ = await room.driver.database.write(add_member, "Dora")
    cup = await tournaments.announce(director, TournamentPlan("Spring Cup", "standard"))
    for player in (room.ann, room.ben):
        await tournaments.do(player, cup.id, commands.sign_up, player, TournamentEntry())
    await tournaments.direct(director, cup.id, "start", scheduler.start)
    (message,) = await room.messages(phone)
    assert message["title"] == "Your tournament table is ready"
    assert message["body"].startswith("Spring Cup: ")
    assert [listing.id for listing in await room.driver.club.tables.unfinished_tables(room.ann)] == [message["tag"]]
    assert await room.messages(phone) == []


async def test_a_guest_who_is_shut_out_is_told_nothing(room):
    phone = await room.phone_of(room.ann)
    await room.anns_turn()
    await room.driver.club.admin.change_settings(None, ClubSettingsChange(door="members-only"))
    assert await room.messages(phone) == []


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_two_servers_that_find_the_same_alert_send_it_once(driver_on_each_database, push_service, monkeypatch):
    room, other = Room(driver_on_each_database, push_service), ClubDriver(driver_on_each_database.database_url)
    phone = await room.phone_of(room.ann)
    await room.anns_turn()
    await other.open()
    both_have_read, plan = threading.Barrier(2, timeout=20), dispatcher._plan

    def plan_together(*arguments):
        steps = plan(*arguments)
        assert len(steps) == 1
        both_have_read.wait()
        return steps

    monkeypatch.setattr(dispatcher, "_plan", plan_together)
    dispatchers = [driver.club.alerts.dispatcher for driver in (room.driver, other)]
    try:
        await asyncio.gather(*(each.look() for each in dispatchers))
        await asyncio.gather(*(task for each in dispatchers for task in each.sending))
    finally:
        await other.close()
    assert len(phone.take()) == 1


async def test_a_service_that_hangs_holds_up_no_move_and_no_other_alert_and_is_not_sent_it_again(room, push_service):
    stuck, bens = await room.phone_of(room.ann), await room.phone_of(room.ben)
    stuck.answer, alerts = HANG, room.driver.club.alerts
    waiting = await room.anns_turn()
    await alerts.look()
    (hanging,) = alerts.dispatcher.sending
    assert await asyncio.to_thread(push_service.is_hanging.wait, 20)

    await room.pass_turn_to(room.ben, table_id := await room.anns_turn())
    await alerts.look()
    await asyncio.gather(*alerts.dispatcher.sending - {hanging})
    assert [message["tag"] for message in bens.take()] == [table_id]
    assert not hanging.done()

    hanging.cancel()  # as a kill would
    await room.driver.restart()
    await room.skip(60)
    assert [message["tag"] for message in await room.messages(stuck)] == [waiting]


async def test_a_busy_service_is_asked_again_when_it_says_if_the_news_still_holds(room):
    phone = await room.phone_of(room.ann, "turn")
    phone.answer, phone.answer_headers = 429, {"retry-after": "120"}
    played, waiting = await room.anns_turn(), await room.anns_turn()
    assert len(await room.messages(phone)) == 2
    phone.answer = 201
    await room.pass_turn_to(room.ben, played)
    await room.skip(119)
    assert await room.messages(phone) == []
    await room.skip(1)
    assert [message["tag"] for message in await room.messages(phone)] == [waiting]
    assert await room.messages(phone) == []


@pytest.mark.parametrize(("status", "tries", "left"), [(404, 1, 0), (410, 1, 0), (403, 10, 0), (503, 11, 1)])
async def test_a_dead_subscription_is_dropped_and_one_whose_service_is_down_is_kept(room, status, tries, left):
    phone = await room.phone_of(room.ann, "turn")
    phone.answer, table_id = status, await room.anns_turn(action_seconds=0)
    for _ in range(tries):
        assert await room.subscriptions() == 1
        assert await room.titles(phone) == ["Your turn"]
        await room.pass_turn_to(room.ben, table_id)
        await room.pass_turn_to(room.ann, table_id)
        await room.skip(dispatcher.LONGEST_RETRY_SECONDS)
    assert await room.subscriptions() == left


async def test_a_table_that_cannot_be_read_holds_up_no_other(room, monkeypatch, caplog):
    monkeypatch.setattr(dispatcher, "MOST_AT_ONCE", 1)
    phone = await room.phone_of(room.ann)
    broken, whole = await room.anns_turn(), await room.anns_turn()
    await room.driver.sql(f"UPDATE tables SET game = 'gone', updated_at = 0 WHERE id = '{broken}'")
    assert [[message["tag"] for message in await room.messages(phone)] for _ in range(3)] == [[], [whole], []]
    assert caplog.text.count("could not be looked at") == 1


async def test_a_look_reads_none_of_the_rooms_history(room):
    def plan_of_a_look(connection):
        asked = []
        event.listen(connection, "before_cursor_execute", lambda *call: asked.append(call[2:4]))
        repository.unseen(connection, 0, 100)
        statement, parameters = asked[0]
        return [step.detail for step in connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", parameters)]

    steps = await room.driver.database.read(plan_of_a_look)
    assert len(steps) >= 4
    assert [step for step in steps if step.startswith("SCAN") and "alert_subscriptions" not in step] == []
