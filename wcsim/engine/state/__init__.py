"""The records of a game, and its dice and piles. Nothing here knows a rule."""
