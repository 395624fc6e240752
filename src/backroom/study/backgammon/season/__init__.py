"""One player's many matches: a report on them, and a search of his decisions. The command and the room share both."""
