"""The operator's work."""
