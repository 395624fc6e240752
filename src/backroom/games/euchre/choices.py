"""What a player may do at each point of a deal, and why he may not. It needs only his own cards."""

from collections.abc import Sequence

from backroom.core.prompts import Choice
from backroom.core.records import Record
from backroom.games.cards.card import SUIT_NAMES, SUITS, Card, Suit, card_face, card_name, rank_of, suit_of
from backroom.games.euchre.deal import Deal
from backroom.games.euchre.options import EuchreOptions
from backroom.games.euchre.ranking import left_bower, playable
from backroom.games.euchre.seats import Seat, partner_of

PASS = Choice("pass", "Pass")
KEEP = Choice("keep", "Keep this hand")
REDEAL = Choice("redeal", "Ask for a new deal")
DEFEND_TOGETHER = Choice("defend", "Defend together")
DEFEND_ALONE = Choice("defend-alone", "Defend alone")
GO_ON = Choice("go-on", "Next deal")
LEAVE = Choice("leave", "Leave, and concede the game")


class Call(Record):
    """A way to make trump."""

    trump: Suit
    ordered: bool
    alone: bool

    @property
    def id(self) -> str:
        manner = "-alone" if self.alone else ""
        return f"order{manner}" if self.ordered else f"name{manner}:{self.trump}"


def open_calls(deal: Deal, options: EuchreOptions) -> tuple[Call, ...]:
    """For the player whose turn it is to bid."""
    offered = suit_of(deal.up_card)
    if deal.phase == "name":
        return tuple(Call(suit, False, alone) for alone in (False, True) for suit in SUITS if suit != offered)
    only_alone = options.canadian_loner and deal.turn == partner_of(deal.dealer)
    return tuple(Call(offered, True, alone) for alone in (False, True) if alone or not only_alone)


def is_farmers_hand(hand: Sequence[Card]) -> bool:
    return all(rank_of(card) in "9T" for card in hand)


def choices_for(deal: Deal, options: EuchreOptions, seat: Seat, hand: Sequence[Card]) -> tuple[Choice, ...]:
    """For a player who is being asked. Where one choice commits him to nothing, it comes first."""
    match deal.phase:
        case "inspect":
            return (KEEP, REDEAL) if is_farmers_hand(hand) else (KEEP,)
        case "order" | "name":
            calls = tuple(Choice(call.id, _label(call, seat == deal.dealer)) for call in open_calls(deal, options))
            stuck = options.stick_the_dealer and deal.phase == "name" and seat == deal.dealer
            return calls if stuck else (PASS, *calls)
        case "defend":
            return DEFEND_TOGETHER, DEFEND_ALONE
        case "discard" | "play":
            return tuple(Choice(card, card_face(card)) for card in allowed_cards(deal, hand))
    return (GO_ON,)


def allowed_cards(deal: Deal, hand: Sequence[Card]) -> tuple[Card, ...]:
    """To discard or to play."""
    assert deal.trump
    if deal.phase == "discard":
        return tuple(card for card in hand if card != deal.up_card)
    return playable(hand, deal.trick.led(deal.trump), deal.trump)


def objections(deal: Deal, hand: Sequence[Card]) -> dict[Card, str]:
    """Why each of the other cards may not be discarded or played."""
    if deal.phase not in ("discard", "play"):
        return {}
    allowed = allowed_cards(deal, hand)
    return {card: _objection(deal, card, allowed) for card in hand if card not in allowed}


def _objection(deal: Deal, card: Card, allowed: Sequence[Card]) -> str:
    assert deal.trump
    led, bower = deal.trick.led(deal.trump), left_bower(deal.trump)
    if led is None:
        return "You must keep the card that you picked up."
    rule = f"You must follow {SUIT_NAMES[led]}"
    if card == bower and led == suit_of(bower):
        return f"{rule}: the {card_name(bower)} is the left bower, and so a trump."
    if bower == deal.trick.plays[0].card or tuple(allowed) == (bower,):
        return f"{rule}: the {card_name(bower)} is the left bower, and so one of them."
    return f"{rule}, the suit that was led."


def _label(call: Call, by_dealer: bool) -> str:
    words = ("Pick it up" if by_dealer else "Order it up") if call.ordered else SUIT_NAMES[call.trump].capitalize()
    return f"{words}, alone" if call.alone else words
