"""Knockouts, double eliminations, leagues, Swiss tournaments and socials."""
