"""The routes and pages of decks and their cards."""

from fastapi import APIRouter, Request, Response

from backroom.features.accounts.identity import Player
from backroom.features.learn.drill import DrillService
from backroom.features.learn.repository import BLUNDERS
from backroom.features.learn.views import BlunderQueue, CardVerdict, DeckQueue, DeckView, NewDeck, Reply
from backroom.features.own_season.routes import NAMES
from backroom.features.reviews.routes import spend_a_question, spend_a_review
from backroom.features.reviews.views import VARIANT_FACTS
from backroom.runtime.model.events import PlayerId
from backroom.web.bodies import answer, documented, documented_file, read
from backroom.web.request import service_of
from backroom.web.templates import PageRouter

router = APIRouter(prefix="/api/learn", tags=["learn"])
pages = PageRouter(prefix="/study/decks")


def _service(request: Request, player: PlayerId) -> DrillService:
    spend_a_question(request, player)
    return service_of(request, DrillService)


@router.get("/decks", **documented(list[DeckView]))
async def decks(request: Request, player: Player) -> Response:
    """Your decks, with `blunders` first. Each has taken in whatever its search now finds."""
    return answer(await _service(request, player).decks(player))


@router.post("/decks", **documented(DeckView, NewDeck))
async def add_deck(request: Request, player: Player) -> Response:
    """Makes a deck of a search."""
    service, wanted = _service(request, player), await read(request, NewDeck)
    return answer(await service.add_deck(player, wanted.name, wanted.search))


@router.get("/decks/{deck_id}", **documented(DeckQueue))
async def next_card(request: Request, player: Player, deck_id: str, gather: bool = True) -> Response:
    """The next card to answer. With `gather` false, the deck's search is not made again first."""
    return answer(await _service(request, player).queue(player, deck_id, gather=gather))


@router.delete("/decks/{deck_id}", **documented(None))
async def delete_deck(request: Request, player: Player, deck_id: str) -> Response:
    """The cards that you have answered keep their schedules."""
    await _service(request, player).delete_deck(player, deck_id)
    return answer(None)


@router.get("/decks/{deck_id}/anki", **documented_file("application/octet-stream"))
async def for_anki(request: Request, player: Player, deck_id: str) -> Response:
    """The deck as an `.apkg`, with its diagrams."""
    spend_a_review(request, player)
    package = await service_of(request, DrillService).for_anki(player, deck_id)
    return Response(package.content, headers=package.headers, media_type="application/octet-stream")


@router.post("/cards/{card_id}", **documented(CardVerdict, Reply))
async def answer_card(request: Request, player: Player, card_id: str) -> Response:
    """Marks an answer, and sets when the card comes back."""
    return answer(await _service(request, player).answer(player, card_id, (await read(request, Reply)).answer))


@router.get("/blunders", **documented(BlunderQueue))
async def next_blunder(request: Request, player: Player) -> Response:
    """How many of your own blunders wait to be answered now, and the first of them."""
    queue = await _service(request, player).queue(player, BLUNDERS)
    return answer(BlunderQueue(queue.deck.waiting, queue.deck.learned, queue.next))


@router.post("/blunders/{blunder_id}", **documented(CardVerdict, Reply))
async def answer_blunder(request: Request, player: Player, blunder_id: str) -> Response:
    """A blunder is a card like any other."""
    return await answer_card(request, player, blunder_id)


pages.template("", "own-season/decks.html", facts=VARIANT_FACTS, names=NAMES)
pages.template("/{deck_id}", "learn/exercise.html", subject={"key": "deck", "name": "Deck", "script": "drill"})
