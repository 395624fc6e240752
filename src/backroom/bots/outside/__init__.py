"""Other people's backgammon engines, as bots."""
