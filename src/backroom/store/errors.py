"""How a read or a write can fail."""

from sqlalchemy.exc import DataError

from backroom.core.errors import BadInput

UNFIT = (DataError, OverflowError)  # as PostgreSQL and SQLite say that a value does not fit its column


class Conflict(Exception):
    """Another write came first, and nothing of this one was kept."""


class Unavailable(Exception):
    """The database failed. A write may or may not have been kept."""

    @classmethod
    def because_of(cls, error: Exception) -> "Unavailable":
        return cls(cause_of(error))


def unfit_value() -> BadInput:
    """The last guard, for a value that no route refused."""
    return BadInput("The request holds a number or a character that the room cannot store.")


def cause_of(error: Exception) -> str:
    """The driver's first line. The rest may quote a row, and so a secret."""
    return str(getattr(error, "orig", None) or error).partition("\n")[0]
