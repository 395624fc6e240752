"""The course, the trainers, the tutor, and decks of a player's own decisions."""
