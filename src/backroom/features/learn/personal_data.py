"""All of a player's study, for him to take away or have erased: his list, notes, season, decks and cards."""

import msgspec
from sqlalchemy import Connection, delete

from backroom.core.records import Record
from backroom.features.learn import repository
from backroom.features.learn.drill import all_decks
from backroom.features.own_season.service import season_view
from backroom.features.reviews import own_names
from backroom.features.reviews import personal_data as reviews_data
from backroom.runtime.clock import wall_time
from backroom.runtime.model.events import PlayerId
from backroom.store.schema.drill import cards, deck_cards, decks
from backroom.study.backgammon.season.filters import MatchFilter
from backroom.study.backgammon.season.report import SeasonReport


class OwnBlunder(Record):
    decision: msgspec.Raw
    learned: bool


class OwnCard(Record):
    id: str
    decision: msgspec.Raw
    due: float  # Unix seconds
    memory: msgspec.Raw  # as the `fsrs` library writes a card


class OwnDeck(Record):
    name: str
    search: msgspec.Raw
    cards: list[str]


class OwnStudy(Record):
    reviews: list[reviews_data.OwnReview]
    names: list[str]
    season: SeasonReport
    blunders: list[OwnBlunder]
    decks: list[OwnDeck]
    cards: list[OwnCard]


def export_player(connection: Connection, player: PlayerId) -> OwnStudy:
    held = {deck: repository.in_deck(connection, player, deck.id) for deck in all_decks(connection, player)}
    blunders, now = repository.in_deck(connection, player, repository.BLUNDERS), wall_time()
    return OwnStudy(
        reviews_data.own_reviews(connection, player),
        own_names.given(connection, player),
        season_view(connection, player, MatchFilter()).report,
        [OwnBlunder(msgspec.Raw(card.decision), card.due > now and not card.is_lapsed) for card in blunders],
        [OwnDeck(deck.name, msgspec.Raw(deck.search), [card.id for card in each]) for deck, each in held.items()],
        [
            OwnCard(card.id, msgspec.Raw(card.decision), card.due / 1000, msgspec.Raw(card.memory or "null"))
            for card in repository.all_cards(connection, player)
        ],
    )


def forget_player(connection: Connection, player: PlayerId) -> None:
    for table in (deck_cards, decks, cards):
        connection.execute(delete(table).filter_by(player_id=player))
    reviews_data.forget_player(connection, player)
