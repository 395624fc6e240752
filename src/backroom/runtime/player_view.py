"""The one place where a table's state and events are turned into something to send.

A `PlayerView` cannot be made for somebody who may not watch, and it passes the game's state and events through the
game's own `view` and `redact`. Nothing else hands them out, and nothing here touches the secret.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.core.events import Event
from backroom.core.prompts import Prompt, Result
from backroom.core.proof import CardsOpened, Proof
from backroom.core.records import Record
from backroom.runtime import views
from backroom.runtime.actions.acting import find_prompt
from backroom.runtime.actions.extras import extras_for
from backroom.runtime.actions.seats import seating_prompt
from backroom.runtime.clock import RoomClock
from backroom.runtime.encoding import Entry
from backroom.runtime.errors import NotYours, Stale
from backroom.runtime.listings import bot_name, show_seats, summarise
from backroom.runtime.model.events import PlayerId, is_room_event
from backroom.runtime.model.options import write_options
from backroom.runtime.repository import StoredTable

RECORD_FORMAT = "backroom-table-1"
_NOBODY = ""  # the key of the part that all views share


class PlayerView:
    """One table at one moment, as one player or an anonymous spectator may see it."""

    def __init__(self, stored: StoredTable, clock: RoomClock, player: PlayerId | None, *, acted: bool = False) -> None:
        """One who has `acted` is answered even if he left a private table before its start, but only until then.

        He can repeat his command at any time, and would be answered each time.
        """
        if stored.table.seating.started or not acted:
            stored.table.check_may_watch(player)
        self._table, self._clocks, self._names = stored.table, stored.clocks, stored.names
        self._clock, self._player, self._shown = clock, player, stored.shown
        self._playing = stored.table.played_by(player)
        self._participant = self._playing[0] if self._playing else None
        self._ever_played = stored.table.seating.participants_of(player)

    @property
    def is_spectator(self) -> bool:
        """He sees just what anybody sees."""
        return not self._ever_played and (self._player is None or self._player != self._table.seating.host)

    def table(self, *, streamed: bool = False) -> views.TableView:
        """Each view is made once for all who ask. An outage moves the deadlines, so it is part of the key."""
        table, shown, lost_time = self._table, self._shown, self._clock.unix_seconds(0)
        player = self._player if self._playing or self._player == table.seating.host else None
        view = shown.get((player, lost_time))
        if view is None:
            common = shown[_NOBODY, lost_time] = shown.get((_NOBODY, lost_time)) or self._common()
            view = shown[player, lost_time] = self._own(common)
        if not streamed:
            return view
        if view.prompt and view.prompt.guided:
            view = replace(view, prompt=self._prompt(table.prompt_for(self._participant), streamed))
        if view.extras and view.extras.guided:
            view = replace(view, extras=self._prompt(extras_for(table, self._player, self._participant), streamed))
        return view

    def events(self, entries: Iterable[Entry], *, dated: bool = False) -> list[views.EventView]:
        return [self._event(entry, dated) for entry in entries]

    def entries(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """What `events` gives, for the room's own code to read. Those that are hidden are left out."""
        for entry in entries:
            if (event := self._redact(entry.event)) is not None:
                yield replace(entry, event=event)

    def open_events(self, entries: Iterable[Entry]) -> list[Event]:
        """The game's own with nothing hidden, once the table is over and its secrets have shown every card."""
        table = self._table
        if table.seating.closing is None:
            raise Stale("A game can be reviewed once it is over.")
        if table.seating.started and table.game.shown_cards(table.state) is not None:
            raise NotYours("Some of this game's cards stay hidden for good.")
        return [entry.event for entry in entries if not is_room_event(entry.event)]

    def guide(self, prompt_id: str) -> Record:
        prompt = find_prompt(self._table, self._player or "", prompt_id)
        guide = self._table.game.guide(self._table.state, prompt.participant) if prompt.guided else None
        if guide is None:
            raise BadInput("That prompt has no guide.")
        return guide

    def packed_guide(self) -> Record | None:
        """For whichever of his prompt and his extras is guided."""
        table = self._table
        return None if self._participant is None else table.game.packed_guide(table.state, self._participant)

    def check_over(self) -> None:
        if self._table.seating.closing is None:
            raise Stale("A table's record can be had once it is over.")

    def record(self, events: list[views.EventView]) -> views.TableRecord:
        table, closing = self._table, self._table.seating.closing
        assert closing is not None
        return views.TableRecord(
            format=RECORD_FORMAT,
            id=table.id,
            game=table.game.key,
            options=write_options(table.options, table.room_options),
            participants=self._participants(),
            ending=closing.ending,
            result=Result(closing.scores),
            events=events,
        )

    def _common(self) -> views.TableView:
        """What is the same for every viewer."""
        table, seating, proof = self._table, self._table.seating, self._table.proof
        lasting = self._lasting()
        return views.TableView(
            id=table.id,
            seq=table.seq,
            game=table.game.key,
            page=table.game.page,
            options=lasting["options"],
            status=seating.status,
            over=seating.closing is not None,
            paused=table.paused,
            host=False,
            seat=None,
            participant=None,
            my_seats=[],
            seats=lasting["seats"],
            participants=lasting["participants"],
            view=None,
            prompt=None,
            extras=None,
            seating=None,
            waiting_for=[prompt.participant for prompt in table.prompts],
            deadlines=self._deadlines(),
            banks=self._banks(),
            timer=self._timer(),
            recess=self._recess(),
            proposal=table.recess.proposal,
            buy_in=table.game.buy_in(table.options),
            occasion=seating.occasion,
            chance=None if seating.closing else _chance(proof),
            rematch=seating.rematch,
            ending=seating.closing.ending if seating.closing else None,
            result=Result(seating.closing.scores) if seating.closing else None,
        )

    def _lasting(self) -> dict[str, Any]:
        """What changes only with the seating, a name or a pause. Being the same objects, they are quick to compare."""
        table, kept = self._table, self._table.seating.shown
        if kept.get("names") is not self._names or kept["takes_sitters"] != table.takes_sitters:
            kept.update(
                names=self._names,
                takes_sitters=table.takes_sitters,
                options=write_options(table.options, table.room_options),
                seats=show_seats(summarise(table), self._names),
                participants=self._participants(),
            )
        return kept

    def _own(self, common: views.TableView) -> views.TableView:
        table, participant = self._table, self._participant
        seats = [table.seating.sittings[each].seat for each in self._playing]
        return replace(
            common,
            host=self._player is not None and self._player == table.seating.host,
            seat=seats[0] if seats else None,
            participant=participant,
            my_seats=sorted(seats),
            view=self._view(),
            prompt=self._prompt(table.prompt_for(participant), streamed=False),
            extras=self._prompt(extras_for(table, self._player, participant), streamed=False),
            seating=self._prompt(seating_prompt(table, self._player), streamed=False),
        )

    def _view(self) -> Record:
        table, game = self._table, self._table.game
        if table.seating.started:
            return game.view(table.state, self._participant)
        full_table = game.usual_sitters(table.options, len(table.seating.reserved))
        return game.view(game.start(table.options, full_table), None)

    def _deadlines(self) -> list[views.DeadlineView]:
        return [
            views.DeadlineView(
                each.participant, each.kind, each.seconds, self._clock.unix_seconds(each.due), each.bank / 1000
            )
            for each in self._clocks.deadlines
        ]

    def _banks(self) -> list[float] | None:
        table = self._table
        if not table.room_options.bank_seconds:
            return None
        return [self._clocks.bank_of(table, participant) / 1000 for participant in range(len(table.seating.sittings))]

    def _timer(self) -> views.TimerView | None:
        if (timer := self._clocks.timer) is None:
            return None
        if timer.stopped_at is None:
            return views.TimerView(timer.id, timer.seconds, self._clock.unix_seconds(timer.due), None)
        return views.TimerView(timer.id, timer.seconds, None, max(timer.due - timer.stopped_at, 0) / 1000)

    def _recess(self) -> views.RecessView | None:
        kind, until = self._table.recess.kind, self._clocks.wait_ends
        return views.RecessView(kind, self._clock.unix_seconds(until)) if kind and until else None

    def _prompt(self, prompt: Prompt | None, streamed: bool) -> views.PromptView | None:
        if prompt is None:
            return None
        choices = prompt.choices
        if streamed and prompt.guided:
            choices = tuple(choice for choice in choices if choice.id in prompt.streamed)
        return views.PromptView(prompt.id, self._participant, prompt.kind, prompt.guided, choices)

    def _participants(self) -> list[views.ParticipantView]:
        return [
            views.ParticipantView(
                participant=participant,
                seat=sitting.seat,
                player=sitting.player,
                name=self._names[sitting.player].name if sitting.player else bot_name(sitting.bot or ""),
                bot=sitting.bot,
                left=sitting.left,
                person=self._names.get(sitting.player or ""),
                dismissed=sitting.dismissed,
            )
            for participant, sitting in enumerate(self._table.seating.sittings)
        ]

    def _event(self, entry: Entry, dated: bool) -> views.EventView:
        event = self._redact(entry.event)
        if event is None:
            return {"seq": entry.seq, "type": "hidden"}
        shown = {"seq": entry.seq, **msgspec.to_builtins(event)}
        return shown | {"at": entry.at / 1000, "version": event.version} if dated else shown

    def _redact(self, event: Event) -> Event | None:
        if is_room_event(event):
            return event.seen_by(self._ever_played) if isinstance(event, CardsOpened) else event
        game = self._table.game
        public = game.redact(event, None)
        own = (game.redact(event, participant) for participant in self._ever_played)
        return next((seen for seen in own if seen != public), public)


def _chance(proof: Proof) -> views.ChanceView:
    return views.ChanceView(proof.round, proof.commitment, proof.nonces, proof.mix, proof.round == proof.restored_round)
