"""All that is public about one hand. It never holds a hidden card, so every view and history can share it."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from backroom.core.events import Event, Participant
from backroom.core.records import Record
from backroom.games.cards import Card
from backroom.games.poker import events
from backroom.games.poker.variants import CARDS_ON_BOARD, FLOP_CARDS, STREETS, VARIANTS, Seat, Street, Variant


class Entrant(Record):
    """One who was dealt in."""

    participant: Participant
    seat: Seat
    began: int  # his stack as the hand did
    stack: int
    ante: int = 0
    short_ante: bool = False
    bet: int = 0  # in front of him
    staked: int = 0  # in the rounds that are over, without the ante
    acted_at: int | None = None  # the price when he last acted in this round
    folded: bool = False
    shown: tuple[Card, ...] = ()
    won: int = 0


class Deal(Record):
    number: int
    terms: events.Terms
    positions: events.Positions
    entrants: tuple[Entrant, ...]  # from the button's left
    seats: tuple[Seat, ...]  # theirs
    pot: int = 0  # all that has been put in and not returned, bets too
    board: tuple[Card, ...] = ()
    betting: bool = True  # a round is open
    price: int = 0  # the bet that must be matched
    full_price: int = 0  # the price after the last full bet or raise
    least_raise: int = 0
    full_bets: int = 0  # in this round, raises too
    next_place: int = 0  # where among the entrants the search for the turn begins
    first_to_show: int = 0  # likewise for the showdown
    actions: tuple[events.Acted, ...] = ()
    mucked: tuple[Seat, ...] = ()  # in order
    equities: tuple[events.EquitiesFigured, ...] = ()
    awards: tuple[events.PotAwarded, ...] = ()
    outcome: events.HandEnded | None = None
    level: int | None = None
    straddler: Seat | None = None
    runs: int | None = None  # 1 or 2, once the players have been asked and have settled it
    deciding: tuple[Seat, ...] = ()  # who has yet to agree to run it twice
    second_board: tuple[Card, ...] = ()  # with the cards that it shares with the first

    @classmethod
    def begin(cls, start: events.HandStarted) -> "Deal":
        entrants = tuple(Entrant(each.participant, each.seat, each.chips, each.chips) for each in start.stacks)
        seats = tuple(each.seat for each in entrants)
        deal = cls(start.number, start.terms, start.positions, entrants, seats)
        return replace(deal, least_raise=start.terms.small_bet, level=start.level)

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.terms.variant]

    @property
    def street(self) -> Street:
        return STREETS[len(self.board)]

    @property
    def boards(self) -> tuple[tuple[Card, ...], ...]:
        return (self.board, self.second_board) if self.second_board else (self.board,)

    @property
    def live(self) -> list[Entrant]:
        """Those who have not folded."""
        return [each for each in self.entrants if not each.folded]

    def at(self, seat: Seat) -> Entrant:
        return self.entrants[self.seats.index(seat)]

    def entrant(self, participant: Participant | None) -> Entrant | None:
        return next((each for each in self.entrants if each.participant == participant), None)

    def round_from(self, place: int) -> tuple[Entrant, ...]:
        return self.entrants[place:] + self.entrants[:place]

    def after(self, happenings: Iterable[Event]) -> "Deal":
        deal = self
        for event in happenings:
            deal = deal.evolve(event)
        return deal

    def evolve(self, event: Event) -> "Deal":
        match event:
            case events.Acted():
                return self._acted(event)
            case events.Posted():
                return self._posted(event)
            case events.BetsGathered():
                entrants = [
                    replace(each, bet=0, staked=each.staked + each.bet, acted_at=None) for each in self.entrants
                ]
                return replace(self, entrants=tuple(entrants), betting=False, price=0, full_price=0, full_bets=0)
            case events.BoardDealt():
                board = self.board + event.cards
                least = self.terms.small_bet if len(board) == FLOP_CARDS else self.terms.big_bet
                return replace(self, board=board, betting=True, least_raise=least, next_place=0, first_to_show=0)
            case events.BetReturned():
                him = self.at(event.seat)
                him = replace(him, stack=him.stack + event.amount, bet=him.bet - event.amount)
                return self._with(him, pot=self.pot - event.amount)
            case events.CardsShown():
                return self._with(replace(self.at(event.seat), shown=event.cards))
            case events.Mucked():
                return replace(self, mucked=(*self.mucked, event.seat))
            case events.EquitiesFigured():
                return replace(self, equities=(*self.equities, event))
            case events.PotAwarded():
                return self._awarded(event)
            case events.RunsOffered():
                return replace(self, deciding=event.seats)
            case events.RunsChosen():
                deciding = tuple(seat for seat in self.deciding if seat != event.seat and event.twice)
                return replace(self, deciding=deciding, runs=None if deciding else 1 + event.twice)
            case events.SecondBoardDealt():
                before = self.boards[-1][: CARDS_ON_BOARD[event.street] - len(event.cards)]
                return replace(self, second_board=before + event.cards)
            case events.HandEnded():
                pairs = zip(self.entrants, event.stacks, strict=True)
                entrants = [replace(each, stack=stack.chips, bet=0) for each, stack in pairs]
                return replace(self, entrants=tuple(entrants), betting=False, deciding=(), outcome=event)
        return self

    def _with(self, entrant: Entrant, **changes: Any) -> "Deal":
        entrants = list(self.entrants)
        entrants[self.seats.index(entrant.seat)] = entrant
        return replace(self, entrants=tuple(entrants), **changes)

    def _posted(self, post: events.Posted) -> "Deal":
        him, pot = self.at(post.seat), self.pot + post.amount
        stack = him.stack - post.amount
        if post.kind == "ante":
            return self._with(replace(him, stack=stack, ante=post.amount, short_ante=post.amount < post.due), pot=pot)
        him, price = replace(him, stack=stack, bet=him.bet + post.amount), max(self.price, post.due)
        if post.kind in ("small-blind", "post"):
            return self._with(him, pot=pot, price=price)
        left = self.seats.index(post.seat) + 1
        deal = self._with(him, pot=pot, price=price, full_price=price, full_bets=1, next_place=left, first_to_show=left)
        if post.kind == "straddle":
            least = self.least_raise if self.terms.betting == "limit" else post.due
            return replace(deal, straddler=post.seat, full_bets=2, least_raise=least)
        return deal

    def _acted(self, act: events.Acted) -> "Deal":
        place, price = self.seats.index(act.seat), max(self.price, act.bet)
        him = self.entrants[place]
        him = replace(him, stack=him.stack - act.paid, bet=act.bet, acted_at=price, folded=act.move == "fold")
        entrants = (*self.entrants[:place], him, *self.entrants[place + 1 :])
        deal = replace(
            self, entrants=entrants, pot=self.pot + act.paid, next_place=place + 1, actions=(*self.actions, act)
        )
        if price > self.price:
            deal = replace(deal, price=price, first_to_show=place)
        if act.full:
            least = max(self.least_raise, price - self.price)
            deal = replace(deal, full_price=price, full_bets=self.full_bets + 1, least_raise=least)
        return deal

    def _awarded(self, award: events.PotAwarded) -> "Deal":
        deal = replace(self, awards=(*self.awards, award))
        for share in award.shares:
            him = deal.at(share.seat)
            deal = deal._with(replace(him, stack=him.stack + share.amount, won=him.won + share.amount))
        return deal
