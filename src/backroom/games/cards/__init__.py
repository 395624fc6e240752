"""Playing cards, their text and their decks, for every card game."""
