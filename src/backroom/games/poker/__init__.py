"""Poker: hold'em, Omaha and Omaha hi-lo, at limit, pot-limit and no-limit, as ring games and sit-and-go tournaments."""
