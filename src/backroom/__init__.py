"""Backroom: a games room, and a library for those who study its games."""
