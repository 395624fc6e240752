"""Seats are numbered clockwise, so each player's left is the next number, and partners sit opposite."""

from collections.abc import Collection

Seat = int
Team = int

SEATS: tuple[Seat, ...] = (0, 1, 2, 3)
TEAM_NAMES = ("Blue", "Red")


def team_of(seat: Seat) -> Team:
    return seat % 2


def left_of(seat: Seat, places: int = 1) -> Seat:
    return (seat + places) % len(SEATS)


def partner_of(seat: Seat) -> Seat:
    return left_of(seat, 2)


def round_from_left(seat: Seat, skipping: Collection[Seat] = ()) -> tuple[Seat, ...]:
    """Once round the table, ending with `seat` himself."""
    return tuple(other for places in range(1, len(SEATS) + 1) if (other := left_of(seat, places)) not in skipping)
