"""Euchre in numbers, played by compiled code from tables that the room's own rules fill in."""
