"""Running tables: who sits where, what is stored and when, bots and clocks, and what each viewer is told."""
