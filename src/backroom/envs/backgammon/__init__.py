"""The backgammon variants in numbers, played by compiled code from the first throw to the last point."""
