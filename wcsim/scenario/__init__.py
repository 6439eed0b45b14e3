"""A version of the game: its validated model, and its files."""
