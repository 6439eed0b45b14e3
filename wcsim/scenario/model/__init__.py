"""A scenario as validated, immutable data."""
