"""The tutor at a table. A blunder that it catches becomes a card."""

from typing import cast, get_args

from backroom.core.errors import BadInput
from backroom.features.learn import jobs, repository
from backroom.features.reviews.fair_play import forbids_help
from backroom.features.reviews.service import ReviewService
from backroom.games.backgammon.series.view import TableView
from backroom.runtime.clock import wall_time
from backroom.runtime.encoding import to_text
from backroom.runtime.errors import NotYours, Stale
from backroom.runtime.live.table_cache import TableCache
from backroom.runtime.model.events import PlayerId
from backroom.runtime.player_view import PlayerView
from backroom.study.backgammon.learn.decision import Decision, DecisionKind


class LearnService:
    def __init__(self, table_cache: TableCache, reviews: ReviewService) -> None:
        self._database, self._table_cache, self._reviews = table_cache.database, table_cache, reviews

    async def advise(
        self, player: PlayerId, table_id: str, prompt_id: str, choice: str | None
    ) -> jobs.TutorAdvice | None:
        """A hint, or a warning if `choice` is a blunder. The table is only read, so no later throw is drawn."""
        decision = await self._decision_due(player, table_id, prompt_id)
        advice = await self._reviews.consult(player, jobs.advise, jobs.IntendedChoice(decision, choice))
        if advice and not advice.verdict.right:
            await self._database.write(repository.add_blunder, player, to_text(decision), wall_time())
        return advice

    async def _decision_due(self, player: PlayerId, table_id: str, prompt_id: str) -> Decision:
        stored = (await self._table_cache.table(table_id)).stored
        stored.table.check_may_act(player)
        if forbids_help(stored.table):
            raise NotYours("The tutor does not help in a game against another person or for chips.")
        seen = PlayerView(stored, self._table_cache.clock, player).table(streamed=True)
        if not isinstance(seen.view, TableView):
            raise BadInput("The tutor knows only the backgammon family.")
        if seen.prompt is None or seen.prompt.id != prompt_id:
            raise Stale("That is not what you are being asked now.", "prompt-closed")
        board, matter = seen.view.board, seen.prompt.kind
        if matter not in get_args(DecisionKind) or board.turn is None:
            raise BadInput("The tutor has no view on that kind of decision.")
        return Decision.at_table(board, 1 - board.turn if matter == "take" else board.turn, cast(DecisionKind, matter))
