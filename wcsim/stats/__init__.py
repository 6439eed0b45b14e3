"""Intervals and paired differences. Knows nothing of the game."""
