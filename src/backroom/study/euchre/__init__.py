"""Hints at euchre, and the review of a finished game."""
