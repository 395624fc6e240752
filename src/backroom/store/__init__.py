"""Schema, migrations and transactions. It stores text and numbers, and knows no game."""
