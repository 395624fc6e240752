"""Euchre: four players in two teams, twenty-four cards, and five tricks to a deal."""
