"""Players of video poker: for hints, duels, and telling a hard hand from an easy one."""
