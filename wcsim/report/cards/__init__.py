"""A playtest set: cards to cut out, a sheet for what no card carries, and a form for the result."""
