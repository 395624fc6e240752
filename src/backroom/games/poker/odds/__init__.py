"""Compiled hand strength and equity. The table needs them for all-in hands; the engine builds on them."""
