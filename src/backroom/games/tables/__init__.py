"""Backgammon and its family."""
