"""Decks of a player's own decisions, whose cards come back by spaced repetition."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import TypeVar

import fsrs
import msgspec
from sqlalchemy import Connection

from backroom.core.errors import BadInput
from backroom.features.learn import gathering, jobs, repository
from backroom.features.learn.repository import BLUNDERS, Card, Counts, DeckRow
from backroom.features.learn.views import CardVerdict, DeckQueue, DeckView, NextCard
from backroom.features.own_season.repository import decisions_at
from backroom.features.own_season.service import SeasonService
from backroom.features.reviews import notes
from backroom.features.reviews.downloads import Download
from backroom.features.reviews.service import ReviewService
from backroom.runtime.clock import wall_time
from backroom.runtime.encoding import to_text
from backroom.runtime.errors import NotFound
from backroom.runtime.ids import new_id
from backroom.runtime.live.table_cache import TableCache
from backroom.runtime.model.events import PlayerId
from backroom.study.backgammon.learn.decision import Decision
from backroom.study.backgammon.learn.flashcard import Flashcard
from backroom.study.backgammon.match import tidy_name
from backroom.study.backgammon.review.findings import THRESHOLDS
from backroom.study.backgammon.season.filters import Search

T = TypeVar("T")

MOST_DECKS, MOST_EXPORTED = 50, 3000
_CARDS_IN_A_WRITE = 200  # so that no table waits for the writer
_OF_BLUNDERS = DeckRow(BLUNDERS, "Your own blunders", to_text(Search(loss_from=dict(THRESHOLDS)["blunder"])))
_SOON = (timedelta(minutes=3),)  # one right answer then ends a card's learning, and FSRS gives it days
_SCHEDULER = fsrs.Scheduler(learning_steps=_SOON, relearning_steps=_SOON)


class DrillService:
    def __init__(self, table_cache: TableCache, reviews: ReviewService, season: SeasonService) -> None:
        self._database, self._slow_reads = table_cache.database, table_cache.slow_reads
        self._reviews, self._season = reviews, season

    async def decks(self, player: PlayerId) -> list[DeckView]:
        decks = await self._database.read(all_decks, player)
        await self._gather(player, decks)
        counts = await self._database.read(repository.counts, player, wall_time())
        return [_view(deck, counts) for deck in decks]

    async def add_deck(self, player: PlayerId, name: str, search: Search) -> DeckView:
        await self._season.check_fair(player, search)
        wanted = DeckRow(new_id(), tidy_name(name, "A deck"), to_text(search))
        deck = await self._database.write(_add_deck, player, wanted)
        await self._gather(player, [deck])
        return _view(deck, await self._database.read(repository.counts, player, wall_time()))

    async def delete_deck(self, player: PlayerId, deck_id: str) -> None:
        if (await self._deck(player, deck_id)).id == BLUNDERS:
            raise BadInput("The deck of your blunders cannot be deleted.")
        await self._database.write(repository.delete_deck, player, deck_id)

    async def queue(self, player: PlayerId, deck_id: str, *, gather: bool = True) -> DeckQueue:
        deck = await self._deck(player, deck_id)
        if gather:
            await self._gather(player, [deck])
        now = wall_time()
        view = _view(deck, await self._database.read(repository.counts, player, now))
        card = await self._database.read(repository.first_waiting, player, deck_id, now)
        if card is None:
            return DeckQueue(view, None)
        question = await self._reviews.consult(player, jobs.ask_again, _decision_of(card))
        return DeckQueue(view, NextCard(card.id, question))

    async def answer(self, player: PlayerId, card_id: str, choice: str) -> CardVerdict:
        card = await self._database.read(repository.find, player, card_id)
        if card is None:
            raise NotFound("You have no such card.")
        [shown] = await self._database.read(_flashcards, player, [card])
        verdict = await self._reviews.consult(player, jobs.mark_again, (shown, choice))
        memory = _remembered(card, verdict.right, wall_time())
        due = round(1000 * memory.due.timestamp())
        await self._database.write(repository.schedule, player, card, memory.to_json(), due, not verdict.right)
        return CardVerdict(**msgspec.structs.asdict(verdict), due=due / 1000, note=shown.note, source=shown.source)

    async def for_anki(self, player: PlayerId, deck_id: str) -> Download:
        deck = await self._deck(player, deck_id)
        await self._gather(player, [deck])
        cards = await self._database.read(repository.in_deck, player, deck_id)
        if not cards:
            raise BadInput("The deck has no cards yet.")
        shown = await self._slow_reads.read(player, _flashcards, player, cards[:MOST_EXPORTED])
        package = await self._reviews.consult(player, jobs.write_for_anki, (deck.name, shown))
        return Download(deck.name, ".apkg", package)

    async def _deck(self, player: PlayerId, deck_id: str) -> DeckRow:
        deck = next((each for each in await self._database.read(all_decks, player) if each.id == deck_id), None)
        if deck is None:
            raise NotFound("You have no such deck.")
        return deck

    async def _gather(self, player: PlayerId, decks: Sequence[DeckRow]) -> None:
        searches = {deck.id: _search_of(deck) for deck in decks}
        by_deck = await self._slow_reads.read(player, gathering.changes_to, player, searches, wall_time())
        for deck_id, changes in by_deck.items():
            for ids in _in_writes(changes.lost):
                await self._database.write(repository.remove, player, deck_id, ids)
            for cards in _in_writes(changes.gained):
                await self._database.write(repository.add, player, deck_id, cards)


def all_decks(connection: Connection, player: PlayerId) -> list[DeckRow]:
    return [_OF_BLUNDERS, *repository.decks_of(connection, player)]


def _add_deck(connection: Connection, player: PlayerId, deck: DeckRow) -> DeckRow:
    """Asking twice makes one deck."""
    decks = repository.decks_of(connection, player)
    if same := next((each for each in decks if (each.name, each.search) == (deck.name, deck.search)), None):
        return same
    if len(decks) >= MOST_DECKS:
        raise BadInput(f"You may keep {MOST_DECKS} decks; delete one first.")
    repository.add_deck(connection, player, deck, wall_time())
    return deck


def _remembered(card: Card, is_right: bool, now: int) -> fsrs.Card:
    moment = datetime.fromtimestamp(now / 1000, UTC)
    before = fsrs.Card.from_json(card.memory) if card.memory else fsrs.Card(card_id=0, due=moment)
    return _SCHEDULER.review_card(before, fsrs.Rating.Good if is_right else fsrs.Rating.Again, moment)[0]


def _flashcards(connection: Connection, player: PlayerId, cards: Sequence[Card]) -> list[Flashcard]:
    """With what each one's review now says, so that a card agrees with a rollout that is kept there."""
    sources = [card.source for card in cards if card.source]
    judged = dict(decisions_at(connection, sources))
    noted = {
        (match, note.at): note for match, note in notes.of_player(connection, player, [at.match for at in sources])
    }
    shown = []
    for card in cards:
        at = card.source if card.source in judged else None
        note = noted.get((at.match, (at.place, at.action))) if at else None
        known = judged[at].found.analysis if at else None
        shown.append(Flashcard(card.id, _decision_of(card), known, at, *((note.text, note.tags) if note else ("", ()))))
    return shown


def _view(deck: DeckRow, counts: dict[str, Counts]) -> DeckView:
    own = counts.get(deck.id, Counts())
    return DeckView(
        deck.id, deck.name, _search_of(deck), own.waiting, own.learned, own.next_due and own.next_due / 1000
    )


def _in_writes(things: Sequence[T]) -> Iterator[Sequence[T]]:
    return (things[start : start + _CARDS_IN_A_WRITE] for start in range(0, len(things), _CARDS_IN_A_WRITE))


def _search_of(deck: DeckRow) -> Search:
    return msgspec.json.decode(deck.search, type=Search)


def _decision_of(card: Card) -> Decision:
    return msgspec.json.decode(card.decision, type=Decision)
