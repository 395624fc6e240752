"""Poker hand histories: from a table's log, to PHH and PokerStars-style text, and back from PHH."""
