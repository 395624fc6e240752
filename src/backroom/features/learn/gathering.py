"""A deck is a search. This works out which cards it must gain and lose to hold what the search now finds."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from sqlalchemy import Connection

from backroom.core.records import Record
from backroom.features.learn import repository
from backroom.features.learn.repository import Card
from backroom.features.own_season.repository import OwnSeason, decisions_at
from backroom.runtime.encoding import to_text
from backroom.study.backgammon.learn.decision import Decision
from backroom.study.backgammon.season.filters import Search
from backroom.study.backgammon.season.season import Address

_MOST_REPEATS = 500  # a decision that he met in several matches, as the opening ones are, makes one card
_READ_AT_ONCE = 200


class DeckChanges(Record):
    gained: list[Card]
    lost: list[str]


def changes_to(
    connection: Connection, player_id: str, searches: Mapping[str, Search], now: int
) -> dict[str, DeckChanges]:
    """`searches` are by deck."""
    own = OwnSeason(connection, player_id, searches.values())
    return {
        deck_id: _changes(connection, own, search, repository.in_deck(connection, player_id, deck_id), now)
        for deck_id, search in searches.items()
    }


def _changes(connection: Connection, own: OwnSeason, search: Search, held: list[Card], now: int) -> DeckChanges:
    """A card that he has answered stays, and so does one that the tutor caught."""
    found, sources = own.search(search), {card.source for card in held if card.source}
    still_found = found.among(sources)
    in_doubt = {each.match.id for each in own.listed if not each.is_indexed}
    his = {each.match.id for each in own.listed if each.match.played_as}

    def is_lost(card: Card) -> bool:
        if card.memory or card.due > now or not card.review_id or card.review_id in in_doubt:
            return False
        return card.source not in still_found if card.source else card.review_id not in his

    lost = {card.id for card in held if is_lost(card)}
    kept = {card.id: card for card in held if card.id not in lost}
    room = max(repository.MOST_UNANSWERED - sum(not card.memory and card.due <= now for card in kept.values()), 0)
    hits = found.hits(0, len(still_found) + room + _MOST_REPEATS) if room else []
    wanted = [hit.address for hit in hits if hit.address not in sources]
    held_already = {card.id for card in kept.values() if card.source or not card.review_id}
    gained: dict[str, Card] = {}
    for card in _cards_at(connection, wanted, now):
        if card.id not in held_already:
            gained.setdefault(card.id, card)
        if len(gained) == room:
            break
    return DeckChanges(list(gained.values()), sorted(lost))


def _cards_at(connection: Connection, addresses: Sequence[Address], now: int) -> Iterator[Card]:
    """They fall due a millisecond apart, so that they are asked in the order of the search."""
    due = count(now - len(addresses))
    for start in range(0, len(addresses), _READ_AT_ONCE):
        batch = addresses[start : start + _READ_AT_ONCE]
        judged = dict(decisions_at(connection, batch))
        for at in batch:
            if at in judged and not judged[at].action.kind.endswith("-beaver"):
                yield Card.new(to_text(Decision.made_in(judged[at])), at, next(due))
