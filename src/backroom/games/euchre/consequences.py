"""The events that follow from a shuffle or from a legal choice."""

from collections.abc import Iterator, Sequence

from backroom.core.events import Event
from backroom.games.cards.card import Card
from backroom.games.euchre import events
from backroom.games.euchre.choices import DEFEND_ALONE, PASS, REDEAL, open_calls
from backroom.games.euchre.deal import Deal
from backroom.games.euchre.scoring import TRICKS, makers_gain
from backroom.games.euchre.seats import SEATS, Seat, Team, left_of, round_from_left, team_of
from backroom.games.euchre.state import EuchreState


def deal_out(state: EuchreState, deck: Sequence[Card]) -> Iterator[Event]:
    """Five cards at a time from the dealer's left; the next is turned up."""
    assert state.next_dealer is not None
    # Asking only the holder of a farmer's hand would tell the others what he holds.
    inspecting = SEATS if state.options.farmers_hand else ()
    yield events.DealStarted(state.deals_finished + 1, state.next_dealer, deck[len(SEATS) * TRICKS], inspecting)
    for place, seat in enumerate(round_from_left(state.next_dealer)):
        yield events.HandDealt(state.participants[seat], seat, tuple(deck[place * TRICKS : (place + 1) * TRICKS]))


def carry_out(state: EuchreState, seat: Seat, choice: str) -> list[Event]:
    happenings = [_decision(state, seat, choice)]
    while following := _next_consequence(state := state.evolve(happenings[-1]), happenings[-1]):
        happenings.append(following)
    return happenings


def concede(state: EuchreState, seat: Seat) -> list[Event]:
    winner = 1 - team_of(seat)
    scores = _raised(state.scores, winner, state.options.target - state.scores[winner])
    return [events.Conceded(seat), events.GameEnded("conceded", winner, scores)]


def _decision(state: EuchreState, seat: Seat, choice: str) -> Event:
    assert state.deal
    match state.deal.phase:
        case "inspect":
            return events.RedealAsked(seat) if choice == REDEAL.id else events.HandKept(seat)
        case "order" | "name" if choice == PASS.id:
            return events.Passed(seat)
        case "order" | "name":
            call = next(call for call in open_calls(state.deal, state.options) if call.id == choice)
            challengers = (left_of(seat), left_of(seat, -1)) if call.alone and state.options.defend_alone else ()
            return events.TrumpMade(seat, call.trump, call.ordered, call.alone, challengers)
        case "defend":
            return events.DefenceChosen(seat, choice == DEFEND_ALONE.id)
        case "discard":
            return events.Discarded(state.participants[seat], seat, choice)
        case "play":
            return events.CardPlayed(seat, choice)
    return events.WentOn(seat)


def _next_consequence(state: EuchreState, last: Event) -> Event | None:
    deal = state.deal
    assert deal
    match last:
        case events.RedealAsked():
            return events.DealEnded(deal.number, "redeal", None, 0, state.scores, deal.dealer)
        case events.Passed() if deal.passes == len(SEATS):
            return events.TurnedDown()
        case events.Passed() if deal.passes == 2 * len(SEATS):
            return events.DealEnded(deal.number, "passed", None, 0, state.scores, left_of(deal.dealer))
        case events.TrumpMade() | events.DefenceChosen() if _dealer_picks_up(deal):
            return events.UpCardTaken(deal.dealer, deal.up_card)
        case events.CardPlayed() if deal.trump and not deal.yet_to_play:
            return events.TrickWon(deal.trick.best(deal.trump).seat)
        case events.TrickWon() if len(deal.tricks) == TRICKS:
            return _scored(state, deal)
        case events.DealEnded() if max(state.scores) >= state.options.target:
            return events.GameEnded("target", last.team, state.scores)
    return None


def _dealer_picks_up(deal: Deal) -> bool:
    return deal.up_card_is == "offered" and not deal.challengers and deal.dealer not in deal.sitting_out


def _scored(state: EuchreState, deal: Deal) -> events.DealEnded:
    contract = deal.contract
    assert contract
    tricks, makers = deal.tricks_of_team(contract.maker), team_of(contract.maker)
    gain = makers_gain(
        state.options.scoring, tricks, alone=contract.alone, lone_defender=contract.lone_defender is not None
    )
    team = makers if gain > 0 else 1 - makers
    how: events.DealEnding = "euchred" if gain < 0 else "march" if tricks == TRICKS else "made"
    scores = _raised(state.scores, team, abs(gain))
    return events.DealEnded(deal.number, how, team, abs(gain), scores, left_of(deal.dealer))


def _raised(scores: tuple[int, int], team: Team, points: int) -> tuple[int, int]:
    blue, red = scores
    return (blue + points, red) if team == 0 else (blue, red + points)
