"""`explain`: why a game is as it is. `reasons` has the same answers for a report."""
