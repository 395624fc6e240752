"""Makes the networks, by self-play alone."""
