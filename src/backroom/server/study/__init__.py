"""The routes and pages of reviews and the analysis board."""
