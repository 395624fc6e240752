"""A table at one moment: all that follows from its options and its log."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from backroom.core.events import Event, Left, Participant
from backroom.core.game import Game
from backroom.core.prompts import Ask, Pending, Prompt
from backroom.core.proof import Proof
from backroom.core.records import Options, Record
from backroom.runtime.errors import Anonymous, NotYours
from backroom.runtime.model.events import PlayerId, TableStarted, is_room_event
from backroom.runtime.model.options import RoomOptions
from backroom.runtime.model.pauses import Recess
from backroom.runtime.model.seating import Seating


@dataclass(frozen=True)
class Table:
    id: str
    game: Game[Any, Any]
    options: Options
    room_options: RoomOptions
    seq: int = 0
    seating: Seating = field(default_factory=Seating)
    proof: Proof = field(default_factory=Proof)
    state: Record | None = None  # the game's, once it has started
    recess: Recess = field(default_factory=Recess)

    def evolve(self, event: Event) -> "Table":
        seating, proof, state, recess = self.seating, self.proof, self.state, self.recess
        if (is_the_rooms := is_room_event(event)) or isinstance(event, Left):
            seating, proof, recess = seating.evolve(event), proof.evolve(event), recess.evolve(event)
        if not is_the_rooms:
            state = self.game.evolve(state, event)
        elif isinstance(event, TableStarted):
            state = self.game.start(self.options, [seating.sitter(participant) for participant in seating.present])
        return Table(self.id, self.game, self.options, self.room_options, self.seq + 1, seating, proof, state, recess)

    @cached_property
    def pending(self) -> Pending:
        return self.game.pending(self.state) if self.seating.status == "playing" else Ask(())

    @cached_property
    def prompts(self) -> tuple[Prompt, ...]:
        return self.pending.prompts if isinstance(self.pending, Ask) and not self.recess.kind else ()

    @cached_property
    def deserted(self) -> bool:
        """No person is in play."""
        people = (participant for participant, sitting in self.seating.present.items() if sitting.player)
        return self.seating.status == "playing" and not any(self.game.in_play(self.state, each) for each in people)

    @property
    def paused(self) -> bool:
        """Bots do not play on for nobody."""
        return self.recess.kind is not None or self.deserted

    @property
    def takes_sitters(self) -> bool:
        if self.seating.status == "playing":
            return self.game.takes_newcomers(self.state) and not self.recess.kind and not self.room_options.rated
        return self.seating.status == "waiting"

    def prompt_for(self, participant: Participant | None) -> Prompt | None:
        for prompt in self.prompts:
            if prompt.participant == participant:
                return prompt
        return None

    def is_open(self, prompt: Prompt) -> bool:
        present = self.prompt_for(prompt.participant)
        return present is not None and present.id == prompt.id

    def played_by(self, player: PlayerId | None) -> list[Participant]:
        """The sittings that he has now, with one that must act first."""
        sittings = enumerate(self.seating.sittings if player else ())
        present = [participant for participant, sitting in sittings if sitting.player == player and not sitting.left]
        return sorted(present, key=lambda each: self.prompt_for(each) is None) if len(present) > 1 else present

    def check_may_watch(self, player: PlayerId | None) -> None:
        if not self.room_options.private:
            return
        if player is None:
            raise Anonymous("This table is private, so only its players can see it.")
        if player not in self.seating.attendance:
            raise NotYours("This table is private, so only its players can see it.", "private-table")

    def check_may_act(self, player: PlayerId) -> None:
        if not self.played_by(player) and player != self.seating.host:
            raise NotYours("You have no seat at this table.", "no-seat")
