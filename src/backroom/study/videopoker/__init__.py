"""Video poker's trainer: hands to practise on, and what a player's holds have cost."""
