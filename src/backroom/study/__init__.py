"""Reads, writes and reviews matches and positions."""
