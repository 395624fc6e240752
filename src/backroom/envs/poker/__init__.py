"""Poker in numbers, played by the room's own dealer, whose answers are remembered."""
