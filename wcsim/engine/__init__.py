"""Plays games: their `state`, the `rules` that change it, and the `measuring` of what happens.

All but `setup` and `house_setup` runs as machine code, so it is plain Python over the records in
`state`: annotated functions, numbers, `if` and bounded loops, and no lists, strings or recursion.
"""

# Raise this when the same scenario, bots and seed give different games or tallies.
RULES_VERSION = 3
