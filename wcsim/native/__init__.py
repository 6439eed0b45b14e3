"""Runs plain Python over fixed records as machine code. Knows nothing of the game."""
