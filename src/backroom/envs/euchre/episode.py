"""One table, or a batch of them, as Python sees it."""

from collections.abc import Mapping
from random import Random
from typing import Any, Self

import numpy as np
from msgspec.structs import replace

from backroom.bots.bot import Bot
from backroom.core.game import Game
from backroom.core.native.arrays import Floats, Ints
from backroom.envs.arrays import Flags, Mask, chances
from backroom.envs.batches import Batch
from backroom.envs.episode import OVER, Episode
from backroom.envs.euchre import loops, observing, playing
from backroom.envs.euchre.rule_tables import ACTIONS, bids_for
from backroom.games.cards import EUCHRE_DECK
from backroom.games.euchre.game import carry_out, deal_out, seats_asked
from backroom.games.euchre.rules import SEATS, EuchreOptions, left_of, team_of
from backroom.games.euchre.state import EuchreState


class EuchreEpisode(Episode):
    actions = ACTIONS
    size = observing.SIZE

    def __init__(self, game: Game[Any, Any], options: EuchreOptions, players: int) -> None:
        super().__init__(game, options, players)
        self.bids, self.tables = bids_for(replace(options, target=1, deals=0)), np.zeros(1, playing.TABLE)
        self.tables["target"], self.tables["deals"] = options.target, options.deals
        self.tables["full_score"] = options.deals * game.most_in_a_deal or options.target

    @staticmethod
    def with_defaults(given: Mapping[str, object]) -> Mapping[str, object]:
        return {"target": 1, **given}

    def seed(self, seed: int) -> None:
        self.tables["chance"] = chances(seed, 1)

    def begin(self) -> None:
        self.seat = playing.begin(self.tables, 0, self.bids)

    def act(self, action: int) -> bool:
        seat = playing.try_action(self.tables, action, self.bids)
        if seat != playing.REFUSED:
            self.seat = seat
        return seat != playing.REFUSED

    def observe(self, seat: int, numbers: Floats, mask: Mask) -> None:
        observing.observe(self.tables, 0, seat, self.bids, numbers, mask)

    def rewards(self) -> list[float]:
        scores, options = self.tables["scores"][0].tolist(), self.options
        leads = (scores[team_of(seat)] - scores[team_of(left_of(seat))] for seat in SEATS)
        return [playing.reward(lead, options.target, options.deals) for lead in leads]

    @property
    def state(self) -> EuchreState:
        """The room's game plays this deal again, from the score that it began with."""
        table, dealer = self.tables[0], int(self.tables["dealer"][0])
        state = EuchreState(self.options, SEATS, tuple(table["scores_before"].tolist()), dealer)
        counted = int(table["deals_counted"]) - (self.seat == OVER)
        state = replace(state, deals_finished=counted, deals_counted=counted)
        state = state.after(deal_out(state, EUCHRE_DECK.cards_at(table["deck"].tolist())))
        for action in table["history"][: table["actions_taken"]].tolist():
            seat = min(seats_asked(state), key=lambda asked: left_of(asked, -dealer))  # where all are asked at once
            state = state.after(carry_out(state, seat, ACTIONS[action]))
        return state

    def bot_action(self, bot: Bot, seed: str) -> int:
        state, table = self.state, self.tables[0]
        prompt, random = self.prompt_in(state), Random(f"{seed} {table['chance']} {table['actions_taken']}")
        return ACTIONS.index(bot(self.game.view(state, self.seat), prompt, random).choice)

    def batch(self, count: int, seed: int | None) -> Batch:
        return EuchreBatch(self, count, seed)

    def copy(self) -> Self:
        other = super().copy()
        other.tables = self.tables.copy()
        return other


class EuchreBatch(Batch):
    _episode: EuchreEpisode

    def _seed(self, seed: int) -> None:
        self._tables = self._episode.tables.repeat(len(self))
        self._tables["chance"] = chances(seed, len(self))

    def _begin(self) -> None:
        for row in range(len(self)):
            playing.begin(self._tables, row, self._episode.bids)

    def _count_legal(self, actions: Ints) -> int:
        return loops.count_legal(self._tables, actions, self._episode.bids)

    def _act(self, actions: Ints, rewards: Floats, over: Flags) -> None:
        loops.act_at_all(self._tables, actions, self._episode.bids, rewards, over)

    def _observe(self, numbers: Floats, masks: Mask, seats: Ints) -> None:
        loops.observe_all(self._tables, self._episode.bids, numbers, masks, seats)
