"""The errors that a user can cause. Each message is one sentence that names the cause."""


class BadInput(ValueError):
    """A position, roll, option or file that cannot be used."""


class Refusal(BadInput):
    """An action that the rules do not allow."""
