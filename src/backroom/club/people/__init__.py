"""Who is who: names, passwords, tokens, the door, and what is a player's own."""
