"""A real table's position, played to the end many times."""
