"""Bots choose an action from one seat's view, at a level."""
