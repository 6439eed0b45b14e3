"""A version of the game: its `model`, its `files`, and `overrides` of single values."""
