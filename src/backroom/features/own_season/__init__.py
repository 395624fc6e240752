"""A player's own matches: their list, the report on them, and the search of his decisions."""
