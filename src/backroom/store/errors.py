"""How a read or a write can fail."""


class Conflict(Exception):
    """Another write came first, and nothing of this one was kept."""


class Unavailable(Exception):
    """The database failed. A write may or may not have been kept."""
