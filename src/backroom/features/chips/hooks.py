"""Moves the chips that a change to a stakes table speaks of, in that change's transaction."""

from collections.abc import Iterator

from sqlalchemy import Connection

from backroom.core.errors import BadInput
from backroom.core.events import Event
from backroom.core.stakes import CashedOut, HousePaid, Raked, ToppedUp, chips_text
from backroom.features.chips import repository, service
from backroom.features.chips.repository import HOUSE, PLAYER, RAKE, TABLE, Account, Overdrawn, Transfer
from backroom.runtime.hooks import ChangeHook
from backroom.runtime.model.change import Change
from backroom.runtime.model.events import SeatFreed, SeatTaken, TableClosed
from backroom.runtime.model.seating import Seating, Sitting
from backroom.runtime.model.table import Table
from backroom.store import players


def post_chips(connection: Connection, change: Change, at: int) -> None:
    """Refuses the whole change if a player has too few."""
    transfers = repository.spread(connection, _all_transfers(change))
    standings = repository.lock(connection, repository.accounts_in(transfers))
    payers = sorted({transfer.source for transfer in transfers if transfer.source.startswith(PLAYER)})
    grants = [service.starting_grant(payer) for payer in payers if not standings[payer].entries]
    try:
        repository.post(connection, grants + transfers, at, standings)
    except Overdrawn as error:
        if not error.transfer.source.startswith(PLAYER):
            raise
        [name] = players.names(connection, [error.transfer.source.removeprefix(PLAYER)]).values()
        wanted, has = chips_text(error.transfer.amount), chips_text(error.balance)
        raise BadInput(f"That takes {wanted} chips, and {name} has only {has}.", "not-enough-chips") from None


def moves_chips(change: Change) -> bool:
    return change.table.room_options.stakes and bool(_all_transfers(change))


CHIPS_HOOK = ChangeHook(moves_chips, post_chips)


def _all_transfers(change: Change) -> list[Transfer]:
    seating, transfers = change.before.seating, list[Transfer]()
    for event in change.events:
        transfers += _transfers(change.table, seating, event)
        seating = seating.evolve(event)
    return [transfer for transfer in transfers if transfer.amount]


def _transfers(played_at: Table, seating: Seating, event: Event) -> Iterator[Transfer]:
    table = TABLE + played_at.id
    match event:
        case SeatTaken():
            yield Transfer(_account_of(event), table, event.buy_in, "buy-in")
        case SeatFreed():
            yield from (_refund(table, each) for each in seating.sittings if each.seat == event.seat)
        case TableClosed() if not seating.started:
            yield from (_refund(table, each) for each in seating.sittings)
        case ToppedUp():
            reason = "top-up" if played_at.game.is_session(played_at.options) else "rebuy"
            yield Transfer(_account_of(seating.sittings[event.participant]), table, event.amount, reason)
        case CashedOut():
            yield Transfer(table, _account_of(seating.sittings[event.participant]), event.amount, "cash-out")
        case Raked():
            yield Transfer(table, RAKE, event.amount, "rake")
        case HousePaid():
            source, target = (HOUSE, table) if event.amount > 0 else (table, HOUSE)
            yield Transfer(source, target, abs(event.amount), "play")


def _refund(table: Account, sitting: Sitting) -> Transfer:
    return Transfer(table, _account_of(sitting), sitting.buy_in, "refund")


def _account_of(sitter: Sitting | SeatTaken) -> Account:
    """Bots play with the house's chips."""
    return PLAYER + sitter.player if sitter.player else HOUSE
