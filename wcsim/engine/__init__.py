"""The rules, a file per rulebook topic.

All but `setup` runs as machine code, so it is plain Python over the records in `table` and
`game`: annotated functions, numbers, `if` and bounded loops, and no lists, strings or recursion.
"""

# Raise this when the same scenario, bots and seed give different games or tallies.
RULES_VERSION = 1
