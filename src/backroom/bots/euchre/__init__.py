"""The euchre bots."""
