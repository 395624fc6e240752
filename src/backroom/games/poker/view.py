"""A poker table as one player or a spectator sees it. A page needs no rule beyond what is here."""

from typing import Literal

from backroom.core.events import Participant
from backroom.core.records import Record
from backroom.games.cards import STANDARD_DECK, Card
from backroom.games.poker import betting, events
from backroom.games.poker.deal import Deal, Entrant
from backroom.games.poker.levels import level_of, terms_at
from backroom.games.poker.options import PokerOptions
from backroom.games.poker.pots import Pot, pots_of
from backroom.games.poker.ranking import Holding, high_and_low
from backroom.games.poker.schedule import Level
from backroom.games.poker.sit_and_go import prizes_of, rebuys_left, takes_late_entries
from backroom.games.poker.state import Player, PokerState
from backroom.games.poker.variants import VARIANTS, Seat, Street, Variant


class Reading(Record):
    """What a hand makes with the board as it is."""

    seat: Seat
    high: Holding
    low: Holding | None


class PlayerView(Record):
    participant: Participant
    seat: Seat
    stack: int  # without his bet
    added: int  # a top-up that waits for the hand's end
    dealt_in: bool  # to `deal`, whose entrant at his seat may otherwise be somebody who has left
    sitting_out: bool
    owes_blind: bool
    posts: bool
    leaving: bool
    place: int | None
    straddles: bool
    chooses: bool  # the next hand's game
    rebuys: int  # that he has made
    rebuys_left: int  # that he could make now


class Sizes(Record):
    """Totals to raise to, each held within what is allowed."""

    half_pot: int
    pot: int
    all_in: int | None  # if the limit lets him


class Tournament(Record):
    level: int  # from 1
    hands_to_rise: int  # with the present one, or between hands with the next; 0 if the levels go by the clock
    next_terms: events.Terms
    prizes: tuple[int, ...]  # by place
    places: tuple[events.Placed, ...]
    schedule: tuple[Level, ...]  # if the levels go by the clock
    in_break: Literal["due", "on"] | None
    entries: int
    rebuys: int
    takes_late_entries: bool
    leavers: tuple[Participant, ...]  # who have yet to be placed, from the last place up


class PokerView(Record):
    options: PokerOptions
    variant: Variant
    terms: events.Terms  # of the present hand, or between hands of the next
    players: tuple[PlayerView, ...]  # those who sit here now, by seat
    deal: Deal | None  # the present hand, or between hands the last
    street: Street | None  # while a hand is being played
    turn: Seat | None
    pots: tuple[Pot, ...]  # without the bets in front of the players, the main pot first
    shown: tuple[Reading, ...]  # the hands that are face up
    tournament: Tournament | None
    ending: events.GameEnded | None
    seat: Seat | None  # the viewer's
    hand: tuple[Card, ...]  # highest first; he still sees it once he has folded
    reading: Reading | None  # of his hand
    shows: bool  # he has chosen to show it at the end
    to_call: int | None  # on his turn or ahead of it; none if he has no more to decide in this hand
    sizes: Sizes | None  # on his turn, if he may bet or raise


def view_for(state: PokerState, viewer: Participant | None) -> PokerView:
    deal, running, me = state.deal, state.running, state.player(viewer)
    mine = deal.entrant(viewer) if deal else None
    hand = tuple(sorted(state.hole_cards(viewer), key=STANDARD_DECK.number, reverse=True))
    actor = betting.to_act(running) if running else None
    level = level_of(state)
    return PokerView(
        options=state.options,
        variant=VARIANTS[state.variant],
        terms=running.terms if running else terms_at(state, level),
        players=tuple(_player_view(state, each) for each in state.players),
        deal=deal,
        street=running.street if running else None,
        turn=actor.seat if actor else None,
        pots=tuple(pots_of(running)) if running else (),
        shown=shown_hands(deal) if deal else (),
        tournament=_tournament(state, level) if state.options.tournament else None,
        ending=state.ending,
        seat=me.seat if me else None,
        hand=hand,
        reading=read_hand(deal, mine.seat, hand) if deal and mine and hand else None,
        shows=bool(me and me.shows),
        to_call=betting.to_call(running, mine) if running and mine and mine.stack and not mine.folded else None,
        sizes=sizes_for(running, actor) if running and actor and actor is mine else None,
    )


def read_hand(deal: Deal, seat: Seat, cards: tuple[Card, ...], board: int = 0) -> Reading:
    """`board` is 1 for the second of a hand that was run twice."""
    return Reading(seat, *high_and_low(deal.variant, cards, deal.boards[board]))


def shown_hands(deal: Deal) -> tuple[Reading, ...]:
    return tuple(read_hand(deal, each.seat, each.shown) for each in deal.entrants if each.shown)


def _player_view(state: PokerState, him: Player) -> PlayerView:
    entrant = state.in_hand(him.participant)
    return PlayerView(
        participant=him.participant,
        seat=him.seat,
        stack=entrant.stack if entrant else him.chips,
        added=him.chips if entrant else 0,
        dealt_in=bool(state.deal and state.deal.entrant(him.participant)),
        sitting_out=him.sitting_out,
        owes_blind=him.owes_blind,
        posts=him.posts,
        leaving=him.leaving,
        place=state.place_of(him.participant),
        straddles=him.straddles,
        chooses=him.chooses and him.asked,
        rebuys=him.rebuys,
        rebuys_left=rebuys_left(state, him) if state.options.rebuys else 0,
    )


def sizes_for(deal: Deal, him: Entrant) -> Sizes | None:
    span = betting.raise_span(deal, him)
    if span is None:
        return None
    half, whole = (min(max(betting.pot_raise(deal, him, part), span.least), span.most) for part in (0.5, 1))
    return Sizes(half, whole, span.most if span.most == him.stack + him.bet else None)


def _tournament(state: PokerState, level: int) -> Tournament:
    every, schedule = state.options.level_hands, state.options.levels
    leavers = sorted((each for each in state.players if each.leaving), key=lambda each: each.leavers_before)
    return Tournament(
        level=level + 1,
        hands_to_rise=0 if schedule else every - state.hands_counted % every,
        next_terms=terms_at(state, level + 1),
        prizes=prizes_of(state),
        places=state.places,
        schedule=schedule,
        in_break=state.in_break,
        entries=len(state.gains),
        rebuys=state.rebuys,
        takes_late_entries=takes_late_entries(state),
        leavers=tuple(each.participant for each in leavers),
    )
