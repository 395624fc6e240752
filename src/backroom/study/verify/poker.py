"""Where poker writes its cards: each hand in turn from the top of the deck, then the board, and any second."""

from backroom.core.events import Event
from backroom.games.cards import STANDARD_DECK, Card
from backroom.games.poker import events
from backroom.games.poker.ranking import best_high, best_low
from backroom.games.poker.variants import BOARD_CARDS, VARIANTS, Seat, Variant
from backroom.study.verify.checker import ChanceChecker, Deal, require, require_cards


class PokerChecker(ChanceChecker):
    deck = STANDARD_DECK

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._cards: Deal = ()
        self._holes: dict[Seat, Deal] = {}
        self._to_come: Deal = ()
        self._board: tuple[Card, ...] = ()
        self._second: tuple[Card, ...] = ()
        self._shared: int | None = None  # the cards that were out when running it twice was offered
        self._shown: dict[Seat, tuple[Card, ...]] = {}

    def deal(self, cards: Deal) -> None:
        self._cards, self._holes, self._to_come, self._board, self._shown = cards, {}, (), (), {}
        self._second, self._shared = (), None

    def finishes_round(self, event: Event) -> bool:
        return isinstance(event, events.HandEnded) and not event.void

    def check(self, event: Event) -> bool:
        match event:
            case events.HandStarted():
                self._deal_out(event)
                return True
            case events.HoleCardsDealt():
                require_cards(event.cards, self._holes.get(event.seat, ()))
            case events.CardsShown():
                require(len(event.cards) == self._variant.hole_cards, "it does not show a whole hand")
                require_cards(event.cards, self._holes.get(event.seat, ()))
                self._shown[event.seat] = event.cards
            case events.BoardDealt():
                self._board += event.cards
                require_cards(self._board, self._to_come[: len(self._board)])
            case events.GameChosen():
                require(not self._cards or bool(self._holes), "the game is named after the shuffle")
                self._variant = VARIANTS[event.variant]
            case events.RunsOffered():
                self._shared, self._second = len(self._board), self._board
            case events.SecondBoardDealt():
                require(self._shared is not None, "it deals a second board that was never offered")
                self._second += event.cards
                drawn = self._second[self._shared :]
                require_cards(drawn, self._to_come[BOARD_CARDS:][: len(drawn)])
            case events.PotAwarded():
                for share in event.shares:
                    self._check_five(share, event.half, self._second if event.run == 2 else self._board)
        return False

    def _deal_out(self, start: events.HandStarted) -> None:
        require(not self._holes, "it uses a deck for the second time")
        require(start.terms.variant == self._variant.key, "it deals a game that nobody chose")
        each = self._variant.hole_cards
        for turn, stack in enumerate(start.stacks):
            self._holes[stack.seat] = self._cards[turn * each : (turn + 1) * each]
        self._to_come = self._cards[len(start.stacks) * each :]

    def _check_five(self, share: events.Share, half: events.Half, board: tuple[Card, ...]) -> None:
        if not share.cards:
            return
        require(share.seat in self._shown and len(board) == BOARD_CARDS, "it names cards before a showdown")
        best = (best_low if half == "low" else best_high)(self._variant, self._shown[share.seat], board)
        require_cards(sorted(share.cards), sorted(best.cards if best else ()))
