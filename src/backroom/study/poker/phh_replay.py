"""Plays a PHH hand through the same betting and showdown that the tables use."""

from collections.abc import Sequence
from decimal import Decimal

from msgspec.structs import replace

from backroom.core.errors import BadInput
from backroom.core.records import Record
from backroom.games.cards import STANDARD_DECK, Card, card_name, read_card
from backroom.games.poker import betting, events, pots
from backroom.games.poker.deal import Deal, Entrant
from backroom.games.poker.pots import pots_of
from backroom.games.poker.variants import BOARD_CARDS, FLOP_CARDS, STREETS, Seat
from backroom.study.poker.phh import CODES, LARGEST_AMOUNT, UNKNOWN, PhhHand, in_chips, in_posting_order, read_amount


class Replayed(Record):
    stacks: tuple[Decimal, ...]  # one that began unknown is infinite
    unfinished: bool = False  # the history stops early, and what has been bet so far is in nobody's stack
    warnings: tuple[str, ...] = ()


class WholeReplay(Record):
    outcome: Replayed
    start: Deal  # with its blinds posted
    end: Deal
    holes: tuple[tuple[Card, ...], ...]  # by player, with any that are unknown


def replay(hand: PhhHand) -> Replayed:
    return replay_whole(hand).outcome


def replay_whole(hand: PhhHand) -> WholeReplay:
    """Raises `BadInput` at the first thing that no house would allow."""
    table, warnings = _Table(hand), list[str]()
    start = table.deal
    for number, action in enumerate(hand.actions, 1):
        try:
            table.play(action.partition("#")[0].split())
        except BadInput as fault:
            raise BadInput(f"Action {number}, {action[:40]!r}: {fault}") from None
        while table.warnings:
            warnings.append(f"Action {number}, {action[:40]!r}: {table.warnings.pop(0)}")
    finished = table.finish(in_chips(hand.rake, table.decimals, "_rake"), _read_cards(hand.second_board))
    pairs = zip(hand.starting_stacks, table.deal.entrants, strict=True)
    stacks = tuple(began if began.is_infinite() else table.amount(him.stack) for began, him in pairs)
    outcome = Replayed(stacks, not finished, (*warnings, *table.warnings))
    return WholeReplay(outcome, start, table.deal, tuple(map(tuple, table.holes.values())))


class _Table:
    def __init__(self, hand: PhhHand) -> None:
        self.decimals = hand.decimals()
        self.deal = _posted_deal(hand, self.decimals)
        self.warnings: list[str] = []
        self._unknown = {seat for seat, stack in enumerate(hand.starting_stacks) if stack.is_infinite()}
        self._seats = {f"p{seat + 1}": seat for seat in self.deal.seats}
        self.holes: dict[Seat, list[Card]] = {seat: [] for seat in self.deal.seats}
        self._coming: list[Card] = []  # board cards that do not yet make a street
        self._seen: set[Card] = set()
        self._at_showdown = False

    def amount(self, chips: int) -> Decimal:
        return Decimal(chips).scaleb(-self.decimals)

    def play(self, words: list[str]) -> None:
        match words:
            case [player, "f" | "cc" as move]:
                self._act(self._entrant(player), move)
            case [player, "cbr", total]:
                self._act(self._entrant(player), "cbr", in_chips(read_amount(total), self.decimals, "cbr"))
            case ["d", "dh", player, cards]:
                self._deal_hole(self._entrant(player).seat, _read_cards(cards))
            case ["d", "db", cards]:
                self._deal_board(_read_cards(cards))
            case [player, "sm", *shown] if len(shown) < 2:
                self._show_or_muck(self._entrant(player), shown[0] if shown else None)
            case [_, *_]:
                raise BadInput("This is no action of a flop game.")

    def finish(self, rake: int, second_board: Sequence[Card]) -> bool:
        """Awards the pots, if the history goes far enough."""
        if len(self.deal.board) == BOARD_CARDS:
            self._assume_no_more_betting()
        if betting.to_act(self.deal):
            return False
        self._end_round("The hand stops before its end")
        deal = self.deal
        contenders = {each.seat for each in deal.live if each.seat not in deal.mucked}
        if len(contenders) > 1:
            if len(deal.board) < BOARD_CARDS:
                return False
            if UNKNOWN in deal.board:
                raise BadInput("The showdown needs a board of five known cards.")
            known = {seat for seat in contenders if self.holes[seat] and UNKNOWN not in self.holes[seat]}
            if not known and not self._at_showdown:
                return False
            if any(len(contenders & {*pot.seats}) > 1 and not known & {*pot.seats} for pot in pots_of(deal)):
                raise BadInput("Nobody's cards are known at the showdown, so the pot cannot be awarded.")
            deal = deal.after(events.CardsShown(seat, tuple(self.holes[seat])) for seat in known)
            if second_board:
                deal = self._with_second(deal, second_board)
        if rake > deal.pot:
            raise BadInput("The rake is more than the pot.")
        self.deal = deal.after(pots.settle(deal, rake))
        return True

    def _with_second(self, deal: Deal, board: Sequence[Card]) -> Deal:
        if len(board) != BOARD_CARDS or UNKNOWN in board:
            raise BadInput("`_second_board` must be five known cards.")
        shared = max(count for count in STREETS if tuple(board[:count]) == deal.board[:count])
        self._note(board[shared:])
        return replace(deal, second_board=tuple(board))

    def _entrant(self, player: str) -> Entrant:
        if player not in self._seats:
            raise BadInput(f"The players are p1 to p{len(self._seats)}.")
        return self.deal.entrants[self._seats[player]]

    def _note(self, cards: Sequence[Card]) -> None:
        for card in cards:
            if card in self._seen and card != UNKNOWN:
                raise BadInput(f"The {card_name(card)} has been dealt already.")
            self._seen.add(card)

    def _deal_hole(self, seat: Seat, cards: Sequence[Card]) -> None:
        variant = self.deal.variant
        if self.deal.actions or not self.deal.betting or self.deal.board:
            raise BadInput("The betting has begun, so it is too late for hole cards.")
        self.holes[seat] += cards
        if len(self.holes[seat]) > variant.hole_cards:
            raise BadInput(f"{variant.name} has {variant.hole_cards} hole cards.")
        self._note(cards)

    def _check_dealt(self) -> None:
        size = self.deal.variant.hole_cards
        for player, seat in self._seats.items():
            if not self.holes[seat]:
                self.holes[seat] = [UNKNOWN] * size
            elif len(self.holes[seat]) != size:
                raise BadInput(f"{self.deal.variant.name} has {size} hole cards, and {player} has too few.")

    def _act(self, him: Entrant, move: str, total: int = 0) -> None:
        while (actor := betting.to_act(self.deal)) and actor.seat != him.seat and self._may_be_all_in(actor):
            self._assume_all_in(actor)
        deal, him = self.deal, self.deal.at(him.seat)
        if actor is None and move == "cc" and deal.betting and him.stack and him.acted_at is None and not him.folded:
            return  # some programs ask the last player with chips, though he has nothing to decide
        if actor is None:
            raise BadInput(f"The round of betting is over.{self._doubt()}")
        if actor is not him:
            raise BadInput(f"It is p{actor.seat + 1}'s turn.{self._doubt()}")
        if move == "cbr":
            self._check_raise(him, total)
            self.deal = deal.evolve(betting.raise_to(deal, him, total))
        else:
            self.deal = deal.evolve(betting.fold(deal, him) if move == "f" else betting.check_or_call(deal, him))

    def _check_raise(self, him: Entrant, total: int) -> None:
        """Houses differ on the cap, on what reopens the betting and on the sizes, so PHH asks only for a warning."""
        deal, all_in = self.deal, him.stack + him.bet
        span = betting.raise_span(deal, him)
        if span and span.least <= total <= span.most:
            return
        if span:
            allowed = " to ".join(f"{self.amount(each):f}" for each in sorted({span.least, span.most}))
            fault = f"A bet or raise here comes to {allowed}."
        else:
            fault = f"He may not raise: {betting.bar_to_raising(deal, him)}."
        is_limit = deal.terms.betting == "limit"
        may_be_short = is_limit or total == all_in or him.seat in self._unknown
        least = deal.price + (1 if may_be_short else deal.terms.small_bet)
        if not least <= total <= min(all_in, deal.price + deal.terms.big_bet if is_limit else all_in):
            raise BadInput(fault)
        self.warnings.append(f"{fault} It is taken as another house's rule.")

    def _may_be_all_in(self, him: Entrant) -> bool:
        """Whether his stack is unknown, and the last thing that he did was to put chips in."""
        last = next((act for act in reversed(self.deal.actions) if act.seat == him.seat), None)
        return him.seat in self._unknown and him.stack > 0 and last is not None and last.paid > 0

    def _assume_all_in(self, him: Entrant) -> None:
        entrants = tuple(replace(each, stack=0) if each.seat == him.seat else each for each in self.deal.entrants)
        self.deal = replace(self.deal, entrants=entrants)
        self.warnings.append(f"The stack of p{him.seat + 1} is unknown and he bets no more, so he is taken as all in.")

    def _assume_no_more_betting(self) -> None:
        """A street with no action in it shows that unknown stacks were all in."""
        deal = self.deal
        if deal.board and betting.to_act(deal) and not any(act.street == deal.street for act in deal.actions):
            emptied = [each for each in deal.live if self._may_be_all_in(each)]
            if sum(each.stack > 0 for each in deal.live) - len(emptied) <= 1:
                for him in emptied:
                    self._assume_all_in(him)

    def _doubt(self) -> str:
        players = ", ".join(f"p{each.seat + 1}" for each in self.deal.live if each.seat in self._unknown)
        return f" The stacks of {players} are unknown, so an all-in may be hidden." if players else ""

    def _end_round(self, fault: str) -> None:
        self._assume_no_more_betting()
        if him := betting.to_act(self.deal):
            raise BadInput(f"{fault}: p{him.seat + 1} has yet to act.{self._doubt()}")
        if self.deal.betting:
            if not self.deal.board:
                self._check_dealt()
            self.deal = self.deal.after(betting.end_round(self.deal))

    def _deal_board(self, cards: Sequence[Card]) -> None:
        self._note(cards)
        for card in cards:
            self._end_round("It is too soon for the board")
            if len(self.deal.board) == BOARD_CARDS or len(self.deal.live) == 1:
                raise BadInput("The hand needs no more cards.")
            self._coming.append(card)
            if (total := len(self.deal.board) + len(self._coming)) >= FLOP_CARDS:
                self.deal = self.deal.evolve(events.BoardDealt(STREETS[total], tuple(self._coming)))
                self._coming.clear()

    def _show_or_muck(self, him: Entrant, text: str | None) -> None:
        self._end_round("It is too soon to show or muck")
        self._at_showdown = True
        if len(self.deal.board) < BOARD_CARDS and len(self.deal.live) > 1:
            for each in filter(self._may_be_all_in, self.deal.live):
                self._assume_all_in(each)
            if sum(each.stack > 0 for each in self.deal.live) > 1:
                raise BadInput("It is too soon to show or muck: there is more betting to come.")
        if him.seat in self.deal.mucked:
            raise BadInput("He has mucked already.")
        if text is None:
            self.deal = self.deal.evolve(events.Mucked(him.seat))
        elif text != "-":
            hole = self.holes[him.seat]
            known = [card for card in hole if card != UNKNOWN]
            new = [card for card in _read_cards(text) if card not in known and card != UNKNOWN]
            if len(known) + len(new) > len(hole):
                raise BadInput("These are not the cards that he was dealt.")
            self._note(new)
            hole[:] = [*known, *new, *[UNKNOWN] * len(hole)][: len(hole)]


def _posted_deal(hand: PhhHand, decimals: int) -> Deal:
    """With its antes and blinds posted. Player n has seat n - 1, so the last is on the button."""
    stacks = (Decimal(LARGEST_AMOUNT) if each.is_infinite() and each > 0 else each for each in hand.starting_stacks)
    chips = [in_chips(each, decimals, "starting_stacks", least=1) for each in stacks]
    seats = in_posting_order(range(len(chips)))
    antes = [in_chips(each, decimals, "antes") if each else 0 for each in hand.antes]
    blinds = [
        in_chips(each.copy_abs(), decimals, "blinds_or_straddles") if each else 0 for each in hand.blinds_or_straddles
    ]
    posts = [each < 0 for each in hand.blinds_or_straddles]
    # The last of the largest blinds or straddles acts last, as the big blind does.
    last = max(range(len(chips)), key=lambda place: (not posts[place], blinds[place], place))

    variant, betting = CODES[hand.variant]
    names = ("small_bet", "big_bet") if betting == "limit" else ("min_bet", "min_bet")
    small_bet, big_bet = (in_chips(getattr(hand, name), decimals, name, least=1) for name in names)
    terms = events.Terms(variant, betting, blinds[0], blinds[last], max(antes), small_bet, big_bet)
    positions = events.Positions(len(chips) - 1, seats[0], seats[last])
    entrants = tuple(events.Stack(seat, seat, each) for seat, each in enumerate(chips))
    deal = Deal.begin(events.HandStarted(1, terms, positions, entrants))

    for seat, due in zip(seats, antes, strict=True):
        if due:
            paid = min(due, chips[seat])
            deal = deal.evolve(events.Posted(seat, "ante", paid, due if hand.ante_trimming_status else paid))
    for place, (seat, due) in enumerate(zip(seats, blinds, strict=True)):
        if due:
            kind: events.Forced = "post" if posts[place] else "big-blind" if place == last else "small-blind"
            deal = deal.evolve(events.Posted(seat, kind, min(due, deal.at(seat).stack), due))
    return deal


def _read_cards(text: str) -> list[Card]:
    """One whose rank or suit is unknown is unknown."""
    if len(text) > 3 * BOARD_CARDS:
        raise BadInput("There are too many cards.")
    text = text.replace("10", "T")
    pairs = [text[start : start + 2] for start in range(0, len(text), 2)]
    return [pair if pair in STANDARD_DECK else UNKNOWN if "?" in pair else read_card(pair) for pair in pairs]
