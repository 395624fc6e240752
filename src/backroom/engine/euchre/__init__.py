"""Values the choices of a euchre player, by solving deals that fit all that he has seen."""
