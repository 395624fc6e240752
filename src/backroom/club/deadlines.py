"""When each open prompt runs out. Times are milliseconds on the room's clock, which stands still in an outage."""

from typing import Literal

from msgspec.structs import replace

from backroom.club.table import Table
from backroom.core.events import Participant
from backroom.core.prompts import Prompt
from backroom.core.records import Record

Actor = Literal["person", "bot", "clock", "room"]
Kind = Literal["action", "advice"]  # a person's time to act, or a bot's wait for advice

# Bots answer at once and the browser shows their plays one by one, so a person gets time to watch them.
_SECONDS_TO_WATCH_A_BOT = 2
_MOST_SECONDS_TO_WATCH = 20
_AT_ONCE = 0
TIME_OUTS_TO_ABANDON, SECONDS_TO_ABANDON = 10, 3600


class Deadline(Record):
    participant: Participant
    prompt: str
    kind: Kind
    seconds: float
    due: int


class Clocks(Record):
    deadlines: tuple[Deadline, ...] = ()
    attended_at: int = 0  # when a person last acted
    bot_actions: int = 0  # since then
    time_outs: int = 0  # likewise

    def after(self, actor: Actor, table: Table, now: int) -> "Clocks":
        """The clocks once `actor` has brought the table to where it is. A prompt that stays open keeps its deadline."""
        counted = self._count(actor, now)
        deadlines = (counted._deadline(table, prompt, now) for prompt in table.prompts)
        return replace(counted, deadlines=tuple(deadline for deadline in deadlines if deadline))

    def deadline_of(self, prompt: Prompt) -> Deadline | None:
        for deadline in self.deadlines:
            if (deadline.participant, deadline.prompt) == (prompt.participant, prompt.id):
                return deadline
        return None

    def next_due(self, table: Table) -> tuple[int, Prompt] | None:
        """The prompt that the room must next answer itself, for a bot or by the clock, and when."""
        if table.paused:
            return None
        due = []
        for prompt in table.prompts:
            if deadline := self.deadline_of(prompt):
                due.append((deadline.due, prompt))
            elif table.seating.sittings[prompt.participant].bot:
                due.append((_AT_ONCE, prompt))
        return min(due, key=lambda pair: pair[0], default=None)

    def show_abandonment(self, now: int) -> bool:
        """Without this, bots and time-outs could play on for ever among people who have all gone."""
        return self.time_outs >= TIME_OUTS_TO_ABANDON and now - self.attended_at >= SECONDS_TO_ABANDON * 1000

    def _count(self, actor: Actor, now: int) -> "Clocks":
        match actor:
            case "person":
                return Clocks(self.deadlines, attended_at=now)
            case "bot":
                return replace(self, bot_actions=self.bot_actions + 1)
            case "clock":
                return replace(self, time_outs=self.time_outs + 1)
        return self

    def _deadline(self, table: Table, prompt: Prompt, now: int) -> Deadline | None:
        kind: Kind
        if table.seating.sittings[prompt.participant].bot:
            kind, seconds = "advice", _wait_for_advice(table, prompt)
        else:
            kind, seconds = "action", _time_to_act(table, prompt)
        if not seconds:
            return None
        if kind == "action":
            seconds += min(self.bot_actions * _SECONDS_TO_WATCH_A_BOT, _MOST_SECONDS_TO_WATCH)
        fresh = Deadline(prompt.participant, prompt.id, kind, seconds, now + round(seconds * 1000))
        return self.deadline_of(prompt) or fresh


def _wait_for_advice(table: Table, prompt: Prompt) -> float:
    advisers = (table.seating.sittings[participant] for participant in prompt.advisers)
    return table.room_options.advice_seconds if any(each.player and not each.left for each in advisers) else 0


def _time_to_act(table: Table, prompt: Prompt) -> float:
    """Nobody is hurried unless he keeps another person waiting."""
    if len(table.seating.people) < 2:
        return 0
    return min((limit for limit in (prompt.time_limit, table.room_options.action_seconds) if limit), default=0)
