"""Games as text, for the terminal."""
