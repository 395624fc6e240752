"""Arranging single seats: a host adds or removes a bot, and a player changes team before the start."""

from collections.abc import Iterator

from backroom.bots import registry as bots
from backroom.core.prompts import Choice, Prompt
from backroom.runtime.actions.extras import UNSEATED
from backroom.runtime.model.change import Change
from backroom.runtime.model.events import BotDismissed, PlayerId, SeatFreed
from backroom.runtime.model.seating import Seat
from backroom.runtime.model.table import Table

KIND = "seating"


def seating_prompt(table: Table, player: PlayerId | None) -> Prompt | None:
    if player is None or not table.takes_sitters or table.seating.occasion:
        return None
    choices = (*_bot_choices(table, player), *_team_choices(table, player))
    return Prompt(KIND, UNSEATED, KIND, choices) if choices else None


def arrange_seat(change: Change, player: PlayerId, choice: str) -> None:
    """Carries out a choice of `seating_prompt`."""
    seating = change.table.seating
    match choice.split(":"):
        case ["add-bot", seat, level]:
            change.seat(int(seat), None, level)
        case ["remove-bot", seat] if seating.started:
            participant = seating.seats[int(seat)].participant
            assert participant is not None
            change.play([BotDismissed(participant)])
        case ["remove-bot", seat]:
            change.record(SeatFreed(int(seat)))
        case ["move", seat]:
            [sitting] = (seating.sittings[each] for each in change.table.played_by(player))
            change.record(SeatFreed(sitting.seat))
            change.seat(int(seat), player, buy_in=sitting.buy_in or None)


def _bot_choices(table: Table, player: PlayerId) -> Iterator[Choice]:
    seating, game = table.seating, table.game
    if player != seating.host or not seating.people or table.room_options.rated:
        return
    staying = len(seating.present) - len(seating.dismissed)
    would_end = seating.started and game.has_end(table.options) and staying <= game.seats[0]
    cost = "It leaves as soon as it is out of the play, and cannot be called back." if seating.started else None
    for number, seat in enumerate(seating.seats):
        if seat == Seat():
            yield from (Choice(f"add-bot:{number}:{level}", f"Add the {level} bot") for level in bots.levels(game.key))
        elif seat.bot and seat.participant not in seating.dismissed and not would_end:
            yield Choice(f"remove-bot:{number}", f"Remove the {seat.bot} bot", cost=cost)


def _team_choices(table: Table, player: PlayerId) -> Iterator[Choice]:
    seating, own = table.seating, table.played_by(player)
    if seating.started or not table.game.two_sides or len(seating.seats) < 4 or len(own) != 1:
        return
    for number, seat in enumerate(seating.seats):
        if seat == Seat() and number % 2 != seating.sittings[own[0]].seat % 2:
            yield Choice(f"move:{number}", "Join this team")
