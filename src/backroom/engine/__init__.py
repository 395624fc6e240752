"""Judges positions."""
