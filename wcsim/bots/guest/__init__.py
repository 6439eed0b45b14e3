"""What a user's Python bot sees of the game, the same as plain Python and compiled."""
