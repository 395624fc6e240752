"""The poker bots."""
