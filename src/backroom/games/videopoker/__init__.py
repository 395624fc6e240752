"""Video poker: the machines, and one player's session at one."""
