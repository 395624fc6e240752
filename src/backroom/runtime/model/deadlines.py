"""When prompts and a game's timer run out, in milliseconds on the room's clock, which stands still in an outage."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from backroom.core.events import Participant
from backroom.core.prompts import Prompt
from backroom.core.records import Record
from backroom.runtime.model.change import Change
from backroom.runtime.model.events import RecessBegan, RecessKind, RecessProposed, TimeAdded
from backroom.runtime.model.options import DAY
from backroom.runtime.model.table import Table

Actor = Literal["person", "bot", "clock", "room"]
Kind = Literal["action", "advice"]  # a person's time to act, or a bot's wait for advice

# Bots answer at once and the browser shows their plays one by one, so a person gets time to watch them.
_SECONDS_TO_WATCH_A_BOT = 2
_MOST_SECONDS_TO_WATCH = 20
_AT_ONCE = 0
TIME_OUTS_TO_ABANDON, SECONDS_TO_ABANDON = 10, 3600
LONGEST_IDLE_SECONDS = DAY  # for a table with chips or ratings at stake, where no clock is running
LONGEST_RECESS: Mapping[RecessKind, int] = {"pause": 15 * 60, "adjournment": 30 * DAY}
NOTICE_TO_RESUME: Mapping[RecessKind, int] = {"pause": 60, "adjournment": 3 * DAY}


class _Allowance(Record):
    seconds: float
    has_bank: bool = False  # whether his bank runs once they are gone


class Deadline(Record):
    participant: Participant
    prompt: str
    kind: Kind
    seconds: float  # the whole allowance
    due: int
    bank: int = 0  # the last part of it, which comes out of his bank
    opens_turn: bool = False

    @property
    def delay_ends(self) -> int:
        return self.due - self.bank

    def lengthened(self, seconds: int) -> "Deadline":
        more = seconds * 1000
        return replace(self, seconds=self.seconds + seconds, due=self.due + more, bank=self.bank + more)


class RunningTimer(Record):
    id: str
    seconds: int  # the whole of it
    due: int
    stopped_at: int | None = None  # during a recess


class Clocks(Record):
    deadlines: tuple[Deadline, ...] = ()
    attended_at: int = 0  # when a person last acted
    bot_actions: int = 0  # since then
    time_outs: int = 0  # likewise
    drawn: dict[Participant, int] = {}  # noqa: RUF012  # from each one's bank, less any time added to it
    wait_ends: int | None = None  # for a recess, or a table that is idle
    timer: RunningTimer | None = None  # the game's own

    def after(self, actor: Actor, change: Change, now: int) -> "Clocks":
        """The clocks once `actor` has made the change. A prompt that stays open keeps its deadline."""
        table, timer = change.table, self._timer(change.table, now)
        clocks = (
            self if actor == "clock" and self.timer_is_due(now) and timer != self.timer else self._count(actor, now)
        )
        for event in change.events:
            if isinstance(event, TimeAdded):
                clocks = clocks._with_time(event)
        clocks = clocks._charged(table, now)
        started = (clocks._deadline(table, prompt, now) for prompt in table.prompts)
        clocks = replace(clocks, deadlines=tuple(deadline for deadline in started if deadline))
        return replace(clocks, wait_ends=clocks._wait_ends(change, now), timer=timer)

    def timer_is_due(self, now: int) -> bool:
        return self.timer is not None and self.timer.stopped_at is None and self.timer.due <= now

    def bank_of(self, table: Table, participant: Participant) -> int:
        return table.room_options.bank_seconds * 1000 - self.drawn.get(participant, 0)

    def deadline_of(self, prompt: Prompt) -> Deadline | None:
        for deadline in self.deadlines:
            if (deadline.participant, deadline.prompt) == (prompt.participant, prompt.id):
                return deadline
        return None

    def next_due(self, table: Table) -> tuple[int, Prompt | None] | None:
        """When the room must next act unasked, and the prompt, if any, that it answers for a bot or by the clock."""
        due: list[tuple[int, Prompt | None]] = [] if self.wait_ends is None else [(self.wait_ends, None)]
        if self.timer and self.timer.stopped_at is None:
            due.append((self.timer.due, None))
        for prompt in () if table.paused else table.prompts:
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
                return replace(self, attended_at=now, bot_actions=0, time_outs=0)
            case "bot":
                return replace(self, bot_actions=self.bot_actions + 1)
            case "clock":
                return replace(self, time_outs=self.time_outs + 1)
        return self

    def _timer(self, table: Table, now: int) -> RunningTimer | None:
        wanted, timer = table.game.timer(table.state) if table.seating.status == "playing" else None, self.timer
        if wanted is None:
            return None
        if timer is None or timer.id != wanted.id:
            began = timer.due if timer and self.timer_is_due(now) else now  # so that lateness does not add up
            timer = RunningTimer(wanted.id, wanted.seconds, began + wanted.seconds * 1000)
        if timer.stopped_at is None:
            return replace(timer, stopped_at=now) if table.recess.kind else timer
        return timer if table.recess.kind else replace(timer, due=timer.due + now - timer.stopped_at, stopped_at=None)

    def _with_time(self, added: TimeAdded) -> "Clocks":
        his = added.participant
        deadlines = (each.lengthened(added.seconds) if each.participant == his else each for each in self.deadlines)
        return replace(self._drawing(his, -added.seconds * 1000), deadlines=tuple(deadlines))

    def _charged(self, table: Table, now: int) -> "Clocks":
        """Takes from each bank what a prompt that has closed used of it."""
        clocks = self
        for deadline in self.deadlines:
            prompt, used = table.prompt_for(deadline.participant), min(now - deadline.delay_ends, deadline.bank)
            if used > 0 and (prompt is None or prompt.id != deadline.prompt):
                clocks = clocks._drawing(deadline.participant, used)
        return clocks

    def _drawing(self, participant: Participant, amount: int) -> "Clocks":
        return replace(self, drawn=self.drawn | {participant: self.drawn.get(participant, 0) + amount})

    def _deadline(self, table: Table, prompt: Prompt, now: int) -> Deadline | None:
        allowance = _allowance_for(table, prompt)
        if allowance is None:
            return None
        if running := self.deadline_of(prompt):
            return running
        participant = prompt.participant
        if table.seating.sittings[participant].bot:
            return Deadline(participant, prompt.id, "advice", allowance.seconds, now + round(allowance.seconds * 1000))
        bank = self.bank_of(table, participant) if allowance.has_bank else 0
        whole = self._delay(table, prompt, allowance, now) + bank
        return Deadline(participant, prompt.id, "action", whole / 1000, now + whole, bank, prompt.opens_turn)

    def _delay(self, table: Table, prompt: Prompt, allowance: _Allowance, now: int) -> int:
        if table.room_options.bank_seconds and allowance.has_bank and not prompt.opens_turn:
            for earlier in self.deadlines:
                if earlier.participant == prompt.participant and earlier.opens_turn:
                    return max(earlier.delay_ends - now, 0)
        to_watch = min(self.bot_actions * _SECONDS_TO_WATCH_A_BOT, _MOST_SECONDS_TO_WATCH) + prompt.time_to_watch
        return round((allowance.seconds + to_watch) * 1000)

    def _wait_ends(self, change: Change, now: int) -> int | None:
        table = change.table
        if kind := table.recess.kind:
            if self.wait_ends is None or any(isinstance(event, RecessBegan) for event in change.events):
                return now + LONGEST_RECESS[kind] * 1000
            if any(isinstance(event, RecessProposed) for event in change.events):
                return min(self.wait_ends, now + NOTICE_TO_RESUME[kind] * 1000)
            return self.wait_ends
        matters = (table.room_options.stakes or table.room_options.rated) and not table.seating.closing
        if (
            not matters
            or (self.deadlines and not table.paused)
            or (table.seating.occasion and not table.seating.started)
        ):
            return None
        return now + LONGEST_IDLE_SECONDS * 1000


def _allowance_for(table: Table, prompt: Prompt) -> _Allowance | None:
    """None where there is no hurry."""
    if table.seating.sittings[prompt.participant].bot:
        return _wait_for_advice(table, prompt)
    options, others_wait = table.room_options, len(table.seating.people) > 1
    if prompt.time_limit:
        shortest = min(prompt.time_limit, options.action_seconds or prompt.time_limit)
        return _Allowance(shortest) if others_wait else None
    if options.bank_seconds:
        return _Allowance(options.delay_seconds, has_bank=True)
    seconds = options.days_per_move * DAY or options.action_seconds
    return _Allowance(seconds, has_bank=True) if seconds and others_wait else None


def _wait_for_advice(table: Table, prompt: Prompt) -> _Allowance | None:
    advisers = (table.seating.sittings[participant] for participant in prompt.advisers)
    seconds = table.room_options.advice_seconds
    return _Allowance(seconds) if seconds and any(each.player and not each.left for each in advisers) else None
