"""The largest seed and number of games, for World Control and for globe chess."""

MAX_SEED = 2**60
MAX_GAMES = 10**10
