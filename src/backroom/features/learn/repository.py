"""Each player's cards, and the decks that they are in. A card has one schedule, whichever deck it is answered in."""

from collections.abc import Collection, Sequence
from hashlib import sha256

from msgspec.structs import asdict
from sqlalchemy import Connection, and_, case, delete, exists, func, insert, select, update

from backroom.core.records import Record
from backroom.store.schema.drill import cards, deck_cards, decks
from backroom.study.backgammon.season.season import Address

BLUNDERS = "blunders"  # the id of the deck that everybody has
MOST_UNANSWERED = 2000  # in a deck

_cards, _members = cards.c, deck_cards.c
_IN_DECKS = deck_cards.join(cards, and_(_cards.player_id == _members.player_id, _cards.id == _members.card_id))
_CARD = select(*(column for column in _cards if column is not _cards.player_id))


class DeckRow(Record):
    id: str
    name: str
    search: str


class Card(Record):
    id: str
    decision: str
    review_id: str | None  # none for one that the tutor caught
    place: int | None
    action: int | None  # none too for one from the first release, until it has been found again
    memory: str | None  # FSRS's; none until it has been answered
    due: int
    is_lapsed: bool = False

    @classmethod
    def new(cls, decision: str, source: Address | None, now: int) -> "Card":
        match, place, action = (source.match, source.place, source.action) if source else (None, None, None)
        return cls(sha256(decision.encode()).hexdigest()[:16], decision, match, place, action, None, now)

    @property
    def source(self) -> Address | None:
        if self.review_id is None or self.place is None or self.action is None:
            return None
        return Address(self.review_id, self.place, self.action)


class Counts(Record):
    waiting: int = 0  # due, new, or last answered wrongly
    learned: int = 0  # the rest
    next_due: int | None = None  # of those


def decks_of(connection: Connection, player_id: str) -> list[DeckRow]:
    query = select(decks.c.id, decks.c.name, decks.c.search).filter_by(player_id=player_id)
    return [DeckRow(*row) for row in connection.execute(query.order_by(decks.c.created_at, decks.c.id))]


def add_deck(connection: Connection, player_id: str, deck: DeckRow, now: int) -> None:
    values = {"id": deck.id, "name": deck.name, "search": deck.search}
    connection.execute(insert(decks).values(player_id=player_id, created_at=now, **values))


def delete_deck(connection: Connection, player_id: str, deck_id: str) -> None:
    """A card that he has answered keeps its schedule, for any deck that it may come into later."""
    connection.execute(delete(decks).filter_by(player_id=player_id, id=deck_id))
    connection.execute(delete(deck_cards).filter_by(player_id=player_id, deck_id=deck_id))
    _delete_strays(connection, player_id)


def in_deck(connection: Connection, player_id: str, deck_id: str) -> list[Card]:
    query = _CARD.select_from(_IN_DECKS).where(_members.player_id == player_id, _members.deck_id == deck_id)
    return [Card(*row) for row in connection.execute(query.order_by(_cards.due, _cards.id))]


def all_cards(connection: Connection, player_id: str) -> list[Card]:
    return [Card(*row) for row in connection.execute(_CARD.filter_by(player_id=player_id).order_by(_cards.due))]


def add(connection: Connection, player_id: str, deck_id: str, new: Sequence[Card]) -> None:
    """A card that he has already keeps its schedule."""
    if deck_id != BLUNDERS and not connection.scalar(select(decks.c.id).filter_by(player_id=player_id, id=deck_id)):
        return  # it has just been deleted
    by_id = {card.id: card for card in reversed(new)}
    his = _CARD.where(_cards.player_id == player_id, _cards.id.in_(by_id))
    known = {row.id: Card(*row) for row in connection.execute(his)}
    members = select(_members.card_id).where(_members.card_id.in_(by_id))
    held = set(connection.scalars(members.filter_by(player_id=player_id, deck_id=deck_id)))
    if rows := [asdict(card) for card in by_id.values() if card.id not in known]:
        connection.execute(insert(cards).values(player_id=player_id), rows)
    for card in (by_id[each.id] for each in known.values() if each.review_id and each.source is None):
        source = {"review_id": card.review_id, "place": card.place, "action": card.action}
        connection.execute(update(cards).filter_by(player_id=player_id, id=card.id).values(source))
    if rows := [{"card_id": each} for each in by_id.keys() - held]:
        connection.execute(insert(deck_cards).values(player_id=player_id, deck_id=deck_id), rows)


def add_blunder(connection: Connection, player_id: str, decision: str, now: int) -> None:
    """One that he has just made, and so has not learned after all."""
    card = Card.new(decision, None, now)
    if find(connection, player_id, card.id) or _unanswered(connection, player_id, BLUNDERS) < MOST_UNANSWERED:
        add(connection, player_id, BLUNDERS, [card])
        connection.execute(update(cards).filter_by(player_id=player_id, id=card.id).values(due=now))


def remove(connection: Connection, player_id: str, deck_id: str, card_ids: Collection[str]) -> None:
    chosen = delete(deck_cards).filter_by(player_id=player_id, deck_id=deck_id)
    connection.execute(chosen.where(_members.card_id.in_(card_ids)))
    _delete_strays(connection, player_id)


def find(connection: Connection, player_id: str, card_id: str) -> Card | None:
    row = connection.execute(_CARD.filter_by(player_id=player_id, id=card_id)).first()
    return Card(*row) if row else None


def schedule(connection: Connection, player_id: str, card: Card, memory: str, due: int, is_lapsed: bool) -> None:
    """Of two answers that come at once, the first counts."""
    chosen = update(cards).filter_by(player_id=player_id, id=card.id, due=card.due)
    connection.execute(chosen.values(memory=memory, due=due, is_lapsed=is_lapsed))


def first_waiting(connection: Connection, player_id: str, deck_id: str, now: int) -> Card | None:
    """Those that have come due, then the new, and with nothing else left, those that he has just got wrong."""
    query = _CARD.select_from(_IN_DECKS).where(_members.player_id == player_id, _members.deck_id == deck_id)
    turn = case((_cards.due > now, 2), (_cards.memory.is_(None), 1), else_=0)
    waiting = query.where((_cards.due <= now) | _cards.is_lapsed).order_by(turn, _cards.due, _cards.id)
    return Card(*row) if (row := connection.execute(waiting.limit(1)).first()) else None


def counts(connection: Connection, player_id: str, now: int) -> dict[str, Counts]:
    """By deck, of those that have a card."""
    is_waiting = (_cards.due <= now) | _cards.is_lapsed
    figures = (
        func.count().filter(is_waiting),
        func.count().filter(~is_waiting),
        func.min(_cards.due).filter(~is_waiting),
    )
    query = select(_members.deck_id, *figures).select_from(_IN_DECKS).where(_members.player_id == player_id)
    return {deck_id: Counts(*rest) for deck_id, *rest in connection.execute(query.group_by(_members.deck_id))}


def _unanswered(connection: Connection, player_id: str, deck_id: str) -> int:
    query = select(func.count()).select_from(_IN_DECKS).where(_cards.memory.is_(None))
    return connection.execute(query.where(_members.player_id == player_id, _members.deck_id == deck_id)).scalar_one()


def _delete_strays(connection: Connection, player_id: str) -> None:
    is_in_a_deck = exists().where(_members.player_id == player_id, _members.card_id == _cards.id)
    connection.execute(delete(cards).where(_cards.player_id == player_id, _cards.memory.is_(None), ~is_in_a_deck))
