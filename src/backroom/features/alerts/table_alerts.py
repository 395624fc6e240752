"""What a table has to tell one player, as it stands."""

from collections.abc import Iterator

from sqlalchemy import Connection, select

from backroom.core.records import Record
from backroom.features.alerts.views import AlertKind, AlertMessage
from backroom.features.chat import repository as chat_repository
from backroom.features.lobby.inbox import CHALLENGE_MINUTES
from backroom.runtime.clock import RoomClock, wall_time
from backroom.runtime.model.deadlines import Deadline
from backroom.runtime.model.events import PlayerId
from backroom.runtime.model.options import DAY
from backroom.runtime.repository import StoredTable
from backroom.store.schema.tournaments import tournaments

LOW_SHARE = 0.25  # of his time for the action, and within these bounds:
LEAST_LOW_SECONDS, MOST_LOW_SECONDS = 60, DAY
_NAMES_SHOWN = 3


class Alert(Record):
    kind: AlertKind
    subject: str  # the same for as long as it is the same news
    message: AlertMessage
    seconds: int  # for which it is worth delivering
    starts_at: int = 0  # on the room's clock


def alerts_for(
    connection: Connection, stored: StoredTable, player: PlayerId, clock: RoomClock, updated_at: int
) -> list[Alert]:
    """The most pressing last. A warning about his clock is among them from the start of his turn."""
    if stored.table.seating.status == "waiting":
        return list(_about_a_kept_seat(connection, stored, player, updated_at))
    return list(_about_a_turn(stored, player, clock))


def _about_a_kept_seat(
    connection: Connection, stored: StoredTable, player: PlayerId, updated_at: int
) -> Iterator[Alert]:
    table, seating = stored.table, stored.table.seating
    if player not in seating.reserved:
        return
    if seating.occasion:
        title = connection.scalar(select(tournaments.c.title).filter_by(id=seating.occasion.partition(":")[2]))
        body = f"{title}: {_company(stored, player)}" if title else _company(stored, player)
        yield Alert("tournament", "tournament", _message(stored, "Your tournament table is ready", body), DAY)
        return
    stands_for = CHALLENGE_MINUTES * 60 - (wall_time() - updated_at) // 1000
    seconds = table.room_options.days_per_move * DAY or stands_for
    if seconds > 0 and seating.opener not in chat_repository.muted_by(connection, player):
        title = f"{stored.names[seating.opener].name} challenges you"
        yield Alert("challenge", "challenge", _message(stored, title, table.game.name), seconds)


def _about_a_turn(stored: StoredTable, player: PlayerId, clock: RoomClock) -> Iterator[Alert]:
    table, company = stored.table, _company(stored, player)
    # A question with a limit of its own, such as whether to go on, answers itself in seconds and costs him nothing.
    prompts = [each for each in table.prompts if each.participant in table.played_by(player) and not each.time_limit]
    if table.paused or not prompts:
        return
    prompt = prompts[0]
    deadline = stored.clocks.deadline_of(prompt)
    due = clock.unix_seconds(deadline.due) if deadline else None
    seconds = max(0, (deadline.due - clock.now()) // 1000) if deadline else DAY
    if len(table.seating.people) > 1:  # a bot does not mind waiting
        yield Alert("turn", f"turn {prompt.id}", _message(stored, "Your turn", company, due), seconds)
    if deadline:
        message = _message(stored, "Your time is running out", company, due)
        yield Alert("clock", f"clock {prompt.id} {deadline.due}", message, seconds, _runs_low_at(deadline))


def _runs_low_at(deadline: Deadline) -> int:
    return deadline.due - round(1000 * min(max(deadline.seconds * LOW_SHARE, LEAST_LOW_SECONDS), MOST_LOW_SECONDS))


def _company(stored: StoredTable, player: PlayerId) -> str:
    """As in "Euchre with Ann, Ben and Cy"."""
    seats = stored.table.seating.seats
    others = dict.fromkeys(each for seat in seats if (each := seat.player or seat.reserved_for) and each != player)
    names = [stored.names[other].name for other in others]
    if len(names) > _NAMES_SHOWN:
        names[_NAMES_SHOWN - 1 :] = [f"{len(names) - _NAMES_SHOWN + 1} others"]
    listed = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    return f"{stored.table.game.name} with {listed}" if listed else stored.table.game.name


def _message(stored: StoredTable, title: str, body: str, due: float | None = None) -> AlertMessage:
    return AlertMessage(title, body, f"/tables/{stored.table.id}", stored.table.id, due)
