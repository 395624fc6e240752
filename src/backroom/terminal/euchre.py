"""Euchre in the terminal."""

from collections.abc import Sequence

from backroom.core.events import Event
from backroom.core.prompts import Answer, Prompt
from backroom.games.cards import EUCHRE_DECK, SUIT_NAMES, card_face, read_card
from backroom.games.euchre import events
from backroom.games.euchre.deal import Deal, Trick
from backroom.games.euchre.rules import SEATS, TEAM_NAMES, partner_of, team_of
from backroom.games.euchre.state import EuchreView
from backroom.terminal.screen import Screen, faces

_QUESTIONS = {"discard": "Discard a card.", "play": "Play a card.", "name": "Name trump, or pass."}
_ENDINGS = {"made": "made it", "march": "took all five", "euchred": "euchred the makers"}


def _by_seat(view: EuchreView, names: Sequence[str]) -> list[str]:
    partner = None if view.seat is None else partner_of(view.seat)
    return ["Partner" if seat == partner else names[view.participants[seat]] for seat in SEATS]


def _plays(trick: Trick, players: Sequence[str]) -> str:
    return ", ".join(f"{players[play.seat]} {card_face(play.card)}" for play in trick.plays)


def _standing(deal: Deal, seat: int, players: Sequence[str]) -> list[str]:
    dealer, contract = f"Dealer: {players[deal.dealer]}.", deal.contract
    if contract is None:
        return [f"{dealer}  Turned {'up' if deal.up_card_is == 'offered' else 'down'}: {card_face(deal.up_card)}."]
    ours = deal.tricks_of_team(seat)
    maker = players[contract.maker] + (", alone" if contract.alone else "")
    return [
        f"{dealer}  Trump: {SUIT_NAMES[contract.trump]} ({maker}).  Tricks: {ours} to {len(deal.tricks) - ours}.",
        *(f"Last trick: {_plays(trick, players)}." for trick in deal.tricks[-1:]),
        *([f"This trick: {_plays(deal.trick, players)}."] if deal.trick.plays else []),
    ]


def _draw(view: EuchreView, names: Sequence[str]) -> str:
    seat = view.seat or 0
    team = team_of(seat)
    lines = [f"Score: {TEAM_NAMES[team]} (you) {view.scores[team]}, {TEAM_NAMES[1 - team]} {view.scores[1 - team]}"]
    deals = view.options.deals
    lines[0] += f", after {view.deals_counted} of {deals} deals." if deals else f", to {view.options.target}."
    if view.deal and not view.deal.outcome:
        lines += _standing(view.deal, seat, _by_seat(view, names))
        lines.append(f"Your hand: {faces(view.hand)}.  {_QUESTIONS.get(view.deal.phase, '')}".rstrip())
    return "\n".join(lines)


def _narrate(event: Event, view: EuchreView, names: Sequence[str]) -> str | None:
    players = _by_seat(view, names)
    match event:
        case events.DealStarted():
            return f"\nDeal {event.number}. {players[event.dealer]} dealt, and turned up {card_face(event.up_card)}."
        case events.RedealAsked():
            return f"{players[event.seat]} had only nines and tens, and asked for a new deal."
        case events.Passed():
            return f"{players[event.seat]} passed."
        case events.TurnedDown():
            return "The card is turned down."
        case events.TrumpMade():
            return f"{players[event.seat]} made {SUIT_NAMES[event.trump]} trump{', alone' if event.alone else ''}."
        case events.DefenceChosen(alone=True):
            return f"{players[event.seat]} chose to defend alone."
        case events.UpCardTaken():
            return f"{players[event.seat]} picked up {card_face(event.card)}."
        case events.CardPlayed():
            return f"{players[event.seat]} played {card_face(event.card)}."
        case events.TrickWon():
            return f"{players[event.seat]} took the trick."
        case events.DealEnded(how="passed"):
            return "All passed twice, so this deal is thrown in."
        case events.DealEnded() if event.team is not None:
            return f"{TEAM_NAMES[event.team]} {_ENDINGS[event.how]}, for {event.points}."
        case events.GameEnded() if event.winner is not None:
            return f"{TEAM_NAMES[event.winner]} won the game."
        case events.GameEnded(how="deals"):
            return "The game is drawn."
    return None


def _read(text: str, view: EuchreView, prompt: Prompt) -> Answer | None:
    """A card, however it is spelt."""
    return Answer(read_card(text, EUCHRE_DECK)) if prompt.kind in ("discard", "play") else None


EUCHRE_SCREEN = Screen(_draw, _narrate, _read)
