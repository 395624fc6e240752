"""Deals a hand, and takes it on until somebody must act or it is over."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from backroom.core.events import Event
from backroom.games.cards import Card
from backroom.games.poker import betting, events, leaving, pots
from backroom.games.poker.blinds import next_dealer, start_hand
from backroom.games.poker.deal import Deal, Entrant
from backroom.games.poker.events import EquitiesFigured, Equity
from backroom.games.poker.odds.run_outs import SHARE, run_out
from backroom.games.poker.state import MISSED_TURNS_TO_SIT_OUT, Player, PokerState
from backroom.games.poker.variants import BOARD_CARDS, CARDS_ON_BOARD, FLOP_CARDS, STREETS, Seat

# A few milliseconds, since an action waits for it. From the flop on, that covers every board.
_WORK = 40_000

_Card = TypeVar("_Card", Card, int)


class Dealer:
    """Gathers the events, and keeps up with the state that they lead to.

    An all-in's equities take longer than all the rest of a hand. Where nobody watches and no hand is run twice, they
    may be left out.
    """

    def __init__(self, state: PokerState, *, with_equities: bool = True) -> None:
        self.state, self._with_equities = state, with_equities
        self._before = state
        self.events: list[Event] = []

    def deal_out(self, deck: Sequence[Card]) -> list[Event]:
        self._record(start_hand(self.state))
        hands, stub = share_out(tuple(deck), self._deal)
        self._record(events.HoleCardsDealt(him.participant, him.seat, hands[him.seat]) for him in self._deal.entrants)
        self._record([events.BoardSetAside(stub[: BOARD_CARDS * (1 + self.state.options.run_twice)])])
        return self._play_on()

    def after(self, *happenings: Event) -> list[Event]:
        self._record(happenings)
        return self._play_on()

    def after_change_of_line_up(self, *happenings: Event) -> list[Event]:
        """Somebody buys in again or sits out. That moves no hand on, but it may settle who names the next game."""
        self._record(happenings)
        self._give_choice_of_game()
        return self.events

    def time_out(self, him: Entrant) -> list[Event]:
        self._act_for(him)
        player = self._player(him)
        if player.missed_turns >= MISSED_TURNS_TO_SIT_OUT and not player.sitting_out:
            self._record([events.SatOut(him.participant)])
        return self._play_on()

    @property
    def _deal(self) -> Deal:
        assert self.state.deal
        return self.state.deal

    def _player(self, him: Entrant) -> Player:
        player = self.state.player(him.participant)
        assert player, "nobody leaves with a live hand"
        return player

    def _record(self, happenings: Iterable[Event]) -> None:
        for event in list(happenings):
            self.state = self.state.evolve(event)
            self.events.append(event)

    def _play_on(self) -> list[Event]:
        while deal := self.state.running:
            if him := betting.to_act(deal):
                if not self._player(him).absent:
                    self._record(leaving.walk_outs(self.state))
                    return self.events
                self._act_for(him)
            elif deal.deciding:
                away = next((seat for seat in deal.deciding if self._player(deal.at(seat)).absent), None)
                if away is None:
                    self._record(leaving.walk_outs(self.state))
                    return self.events
                self._record([events.RunsChosen(away, twice=False, absent=True)])
            elif deal.betting:
                self._record(betting.end_round(deal))
            elif len(deal.live) > 1 and len(deal.board) < BOARD_CARDS:
                self._next_street()
            else:
                self._finish()
        self._record(leaving.between_hands(self.state))
        self._give_choice_of_game()
        return self.events

    def _act_for(self, him: Entrant) -> None:
        folds = betting.to_call(self._deal, him) or self._player(him).leaving
        self._record([replace((betting.fold if folds else betting.check_or_call)(self._deal, him), absent=True)])

    def _next_street(self) -> None:
        deal = self._deal
        is_new = not deal.equities or deal.equities[-1].street != deal.street
        if is_new and sum(each.stack > 0 for each in deal.live) < 2:
            self._show(pots.showing_order(deal))
            if self._with_equities:
                self._record([all_in_equities(self._deal)])
            if self.state.options.run_twice and not deal.runs:
                self._record([events.RunsOffered(tuple(each.seat for each in deal.live))])
                return
        dealt = len(deal.board)
        total = dealt + 1 if dealt else FLOP_CARDS
        self._record([events.BoardDealt(STREETS[total], self.state.stub[dealt:total])])

    def _run_again(self) -> None:
        shared = dealt = CARDS_ON_BOARD[self._deal.equities[0].street]
        board = self._deal.board[:shared] + self.state.stub[BOARD_CARDS:]
        for total in (total for total in STREETS if total > shared):
            self._record([events.SecondBoardDealt(STREETS[total], board[dealt:total])])
            dealt = total

    def _show(self, entrants: Iterable[Entrant]) -> None:
        hidden = (each for each in entrants if not each.shown)
        self._record(events.CardsShown(each.seat, self.state.hole_cards(each.participant)) for each in hidden)

    def _finish(self) -> None:
        if self._deal.runs == 2:
            self._run_again()
        showing = {each.participant for each in self.state.players if each.shows}
        if len(self._deal.live) > 1:
            for him in pots.showing_order(self._deal):
                may_muck = him.stack and not him.shown and him.participant not in showing
                if may_muck and pots.is_beaten(self._deal, him.seat, self.state.hole_cards(him.participant)):
                    self._record([events.Mucked(him.seat)])
                else:
                    self._show([him])
        deal, options = self._deal, self.state.options
        rake = options.rake.take(deal.pot, len(deal.entrants)) if deal.board and not options.tournament else 0
        self._record(pots.settle(deal, rake))
        self._show(each for each in self._deal.entrants if each.participant in showing)
        self._record([pots.end_hand(self._deal, rake)])

    def _give_choice_of_game(self) -> None:
        """It waits for rebuys, which move the button, and passes on from one who goes without using it."""
        before, state = self._before, self.state
        if not state.options.dealers_choice or state.ending or _choice_is_open(state):
            return
        is_due = state.hands_counted > before.hands_counted or _choice_is_open(before)
        if is_due and (dealer := next_dealer(state)) and (dealer.asked or not dealer.sitting_out):
            self._record([events.ChoiceOfGameGiven(dealer.participant)])


def share_out(deck: tuple[_Card, ...], deal: Deal) -> tuple[dict[Seat, tuple[_Card, ...]], tuple[_Card, ...]]:
    """Each player's cards together, from the button's left. The rest begins with the board, and then any second."""
    size = deal.variant.hole_cards
    hands = {seat: deck[place * size : (place + 1) * size] for place, seat in enumerate(deal.seats)}
    return hands, deck[len(hands) * size :]


def _choice_is_open(state: PokerState) -> bool:
    """Somebody is being asked for the next game, or for a rebuy that must come first."""
    return any(each.asked and (each.chooses or not each.chips) for each in state.players)


def all_in_equities(deal: Deal) -> EquitiesFigured:
    """It is given only what is public, so it cannot betray a folded card."""
    live = deal.live
    tally, boards, exact = run_out(deal.variant, [each.shown for each in live], deal.board, (), _WORK)
    shares = (round(float(total) / boards, 4) for total in tally[:, SHARE])
    equities = tuple(Equity(each.seat, share) for each, share in zip(live, shares, strict=True))
    return EquitiesFigured(deal.street, equities, exact)
