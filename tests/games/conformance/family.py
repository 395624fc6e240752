"""What the suite must be told about a family of games."""

from abc import ABC, abstractmethod


class Family(ABC):
    buy_in = None  # for every sitter; with none, each draws one that the table allows

    @abstractmethod
    def tables(self, game):
        """Pairs of options and a number of players. Each table must have an end."""

    @abstractmethod
    def check_conserved(self, game, state):
        """Asserts that no man, card or chip has been made or lost."""

    def hidden_cards(self, state, viewer):
        """The cards of the latest shuffle that the viewer may know nothing about, by their numbers."""
        return ()

    def sealed(self, state):
        """The participants whose latest answer nobody else may know yet."""
        return ()
