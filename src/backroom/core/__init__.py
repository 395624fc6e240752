"""What a game is: the protocol, prompts, events and the source of chance."""
